// How many open items wait on each of the items with $keys.
//
// Needs: unblocks
UNWIND $keys AS key
MATCH (n:Plangraph {plan: $plan, key: key})
RETURN collect([key, n._unblocks]) AS counts
