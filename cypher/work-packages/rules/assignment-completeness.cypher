// An assignment has no work package.
//
// Nothing will be built for it. It is exempt when the run's registry has voided it, or has voided or absorbed all of
// its packages.
//
// Severity: error
// Recommendation: Write the assignment's packages, or remove the assignment.
MATCH (assignment:Plangraph:Assignment {plan: $plan})
WHERE assignment._copy IS NULL AND assignment._retired IS NULL
  AND NOT EXISTS { (assignment)-[:CONTAINS]->(package:Plangraph:WorkPackage) WHERE toString(package.plan) = $plan }
RETURN assignment.key AS key, [assignment] AS about,
  'Assignment ' + assignment.id + ' has no work packages' AS message
