// A category's `recover` names a status that its route does not have, or a gate is `on` a status that no route has.
//
// A story could not take that way back, and the gate would never run. Both take statuses, not the keys of steps. The
// `park` and `cancel` states count; for `recover`, a step that only a tag brings in does not.
//
// Severity: error, or warning for a gate
// Needs: satelle
// When: routes
MATCH (:Plangraph {plan: $plan, key: 'plan', _has_both_halves: true})
MATCH (category:Plangraph:Category {plan: $plan}) WHERE category._recover IS NOT NULL
WITH category, [(category)-[link:OBLIGES]->(step:Plangraph:Step) WHERE link._tags IS NULL | step.status] AS statuses
UNWIND category._recover AS status
WITH category, status WHERE NOT status IN statuses + category._side_states
RETURN [category.key, status] AS key, [category] AS about, category.line + category._recover_at AS line,
  'error' AS severity,
  "The recover of '" + category.id + "' names '" + status + "', which is no status of that route" AS message,
  "Name the status of one of the category's steps." AS recommendation
UNION ALL
MATCH (plan:Plangraph {plan: $plan, key: 'plan', _has_both_halves: true}) USING INDEX SEEK plan:Plangraph(plan, key)
WHERE EXISTS { (:Plangraph:Category {plan: $plan}) }
WITH COLLECT {
  MATCH (n:Plangraph {plan: $plan}) WHERE n:Step OR n:Category
  UNWIND coalesce(n._side_states, [n.status]) AS known
  WITH DISTINCT known WHERE known IS NOT NULL
  RETURN known
} + '*' AS statuses
MATCH (gate:Plangraph:Gate {plan: $plan})
UNWIND gate._on AS status
WITH gate, status WHERE NOT status IN statuses
RETURN [gate.key, status] AS key, [gate] AS about, gate.line AS line, 'warning' AS severity,
  "The gate '" + gate.id + "' is on '" + status + "', which is the status of no step, so it never runs there"
    AS message,
  "Name a step's status, not its key." AS recommendation
