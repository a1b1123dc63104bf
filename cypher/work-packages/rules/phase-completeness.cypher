// A phase has no assignment.
//
// Nothing will be built for it. It is exempt when the run's registry has voided it or its assignments.
//
// Severity: error
// Recommendation: Write the phase's assignments, or remove the phase.
MATCH (phase:Plangraph:Phase {plan: $plan})
WHERE phase._copy IS NULL AND phase._retired IS NULL
  AND NOT EXISTS { (phase)-[:CONTAINS]->(assignment:Plangraph:Assignment) WHERE toString(assignment.plan) = $plan }
RETURN phase.key AS key, [phase] AS about, 'Phase ' + phase.id + ' has no assignments' AS message
