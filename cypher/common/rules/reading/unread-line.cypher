// A line of a plan looks like a task or a dependency, but is not written the way its format writes one.
//
// It is not in the graph. One finding counts all such lines of a kind in a file.
//
// Severity: info
// Recommendation: If it is part of the plan, write it in the format's usual way.
// Needs: census
// When: unread
MATCH (line:Plangraph:Unread {plan: $plan}) WHERE line.kind = 'line'
RETURN [line._place, line.text] AS key, [line] AS about, [] AS items, line._count AS extent,
  line.text + ' was not read' + CASE WHEN line._count > 1 THEN ' (the first of ' + line._count + ')' ELSE '' END AS message
