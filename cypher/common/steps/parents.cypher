// Sets nothing. Returns two counts for `When:` lines.
//
// `inner_parents` have a parent of their own. A hierarchy cycle has only such items.
// `linked_parents` are open, and wait for open work or hold some up. Every deadlock has one: without a dependency of a
// parent or on one, a loop cannot enter the hierarchy and leave it again.
//
// Needs: census
// When: parents
MATCH (n:Plangraph:Item {plan: $plan}) WHERE EXISTS { (n)-[:CONTAINS]->() }
RETURN count(CASE WHEN EXISTS { (n)<-[:CONTAINS]-() } THEN 1 END) AS inner_parents,
  count(CASE WHEN n.state = 'open' AND EXISTS { (n)-[:DEPENDS_ON]-({state: 'open'}) } THEN 1 END) AS linked_parents
