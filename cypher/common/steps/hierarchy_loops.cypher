// Set `_hierarchy_loop` on items that contain each other, to the smallest key among them.
// Returns their number as `in_hierarchy_loops`.
//
// The search is the one in loops.cypher, over the items that have both a parent and a child.
//
// Needs: parents, levels
// When: inner_parents
MATCH (n:Plangraph:Item {plan: $plan}) WHERE EXISTS { (n)-[:CONTAINS]->() } AND EXISTS { (n)<-[:CONTAINS]-() }
SET n._zone = $plan
WITH n ORDER BY rand()
WITH collect(n) AS pivots
UNWIND pivots AS pivot
CALL (pivot) {
  WITH pivot, pivot._zone AS zone WHERE zone IS NOT NULL
  CALL (pivot, zone) {
    MATCH (pivot)(()-[:CONTAINS]->(m WHERE m._zone = zone))+(x) RETURN DISTINCT x, 1 AS side
    UNION ALL
    MATCH (pivot)(()<-[:CONTAINS]-(m WHERE m._zone = zone))+(x) RETURN DISTINCT x, 2 AS side
  }
  WITH pivot, x, sum(side) AS side
  SET x._zone = CASE WHEN side < 3 THEN elementId(pivot) + side END
  WITH x WHERE side = 3
  WITH collect(x) AS members, min(x.key) AS loop
  FOREACH (member IN members | SET member._hierarchy_loop = loop)
};

MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._zone IS NOT NULL OR n._hierarchy_loop IS NOT NULL
REMOVE n._zone
RETURN count(n._hierarchy_loop) AS in_hierarchy_loops
