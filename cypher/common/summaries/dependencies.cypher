// How many open items wait for a cycle or a deadlock without being part of it. Only a format that checks for
// deadlocks has `stuck` items.
//
// Needs: loops
// When: unplaced or stuck
MATCH (n:Plangraph:Item {plan: $plan, state: 'open'})
WHERE (n._level IS NULL OR n._stuck) AND n._loop IS NULL AND n._deadlocks IS NULL
WITH count(n) AS waiting
RETURN CASE WHEN waiting > 0 THEN waiting END AS waiting_on_loops
