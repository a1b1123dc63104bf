// Part of a file could not be read: broken syntax, a merge conflict marker, a repeated key, a record with no id.
//
// That part is not in the graph, so the other rules saw only part of the plan.
//
// Severity: error
// Recommendation: Mend the file at this line, then check again.
// Needs: census
// When: unreadable
MATCH (record:Plangraph:Unreadable {plan: $plan})
RETURN record.key AS key, [record] AS about, [] AS items, record.cause AS message, record._advice AS recommendation
