// Set `_blocking_loop` on the members of each cycle of open nodes that has a `blocks` in it, to the smallest key among
// them. Returns their number as `in_blocking_loops`.
//
// A node waits for its prerequisites and its blockers, and a group of work for its children. As in recursive_work.cypher,
// a leaf also waits for what the nodes that it alone belongs to wait for, with the same exceptions. But a change
// that holds its children passes on every wait, as it does in `ready`.
//
// These links point both ways, so each wait becomes a temporary link. The search is the one in loops.cypher, with
// only the blockers as pivots.
//
// Needs: recursive_roles
// When: waiting_blockers
MATCH (n:Plangraph:Item {plan: $plan, _live: true, state: 'open'}) WHERE n._availability IS NULL OR n._availability <> 'settled'
SET n._zone = $plan
WITH n WHERE n._availability IS NULL
MATCH (n)-[:CONTAINS]->(child) WHERE NOT child._kind IN ['Component', 'Contract']
CREATE (n)-[:_WAITS]->(child);

MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._zone IS NOT NULL
UNWIND [(n)-[:DEPENDS_ON]->(m) | [m, false]] + [(n)<-[:BLOCKS]-(m) | [m, true]] AS wait
WITH n, wait[0] AS m, wait[1] AS isBlocked
WITH n, m, isBlocked, n._holds_children IS NULL AND EXISTS {
  (m)((child WHERE NOT child._kind IN ['Component', 'Contract'])<-[:CONTAINS]-()){1,5}(above) WHERE above = n
} AS isBelow
UNWIND [n] + CASE WHEN isBelow THEN [] ELSE COLLECT {
  MATCH (n)((parent)-[:CONTAINS]->(child) WHERE child._live AND NOT child._kind IN ['Component', 'Contract']
    AND NOT EXISTS { (other {_live: true})-[:CONTAINS]->(child) WHERE other <> parent AND other._kind = parent._kind }){1,5}(leaf)
  WHERE leaf._leaf AND NOT (n._kind IN ['Component', 'Operation'] AND EXISTS { (m)-[:CONTAINS]->{0,1}(leaf) })
  RETURN DISTINCT leaf
} END AS waiter
CREATE (waiter)-[:_WAITS {is_blocked: isBlocked}]->(m);

MATCH (n:Plangraph:Item {plan: $plan}) WHERE EXISTS { (n)-[:BLOCKS]->() }
WITH n ORDER BY rand()
WITH collect(n) AS pivots
UNWIND pivots AS pivot
CALL (pivot) {
  WITH pivot, pivot._zone AS zone WHERE zone IS NOT NULL
  CALL (pivot, zone) {
    MATCH (pivot)(()-[:_WAITS]->(m WHERE m._zone = zone))+(x) RETURN DISTINCT x, 1 AS side
    UNION ALL
    MATCH (pivot)(()<-[:_WAITS]-(m WHERE m._zone = zone))+(x) RETURN DISTINCT x, 2 AS side
  }
  WITH pivot, x, sum(side) AS side
  SET x._zone = elementId(pivot) + side
  WITH x WHERE side = 3
  WITH collect(x) AS members, min(x.key) AS loop,
    count(CASE WHEN EXISTS { (x)-[:_WAITS {is_blocked: true}]->(m) WHERE m._zone = x._zone } THEN 1 END) AS blocked
  FOREACH (member IN members | SET member._zone = null, member._blocking_loop = CASE WHEN blocked > 0 THEN loop END)
};

MATCH (n:Plangraph:Item {plan: $plan})
REMOVE n._zone
WITH n
CALL (n) {
  MATCH (n)-[wait:_WAITS]->()
  DELETE wait
}
RETURN count(n._blocking_loop) AS in_blocking_loops
