// Set `_level`: 0 for an item with no prerequisite, else one more than its highest prerequisite. An item in a cycle or
// behind one gets none; returns their number as `unplaced`. Also clears what the steps for cycles and deadlocks set.
//
// This is a topological sort of the items that have no level yet, so the work is linear. The plan's node holds the items
// whose turn has come, since Cypher has no variable that lasts from one turn of a loop to the next.
//
// Needs: levels_in_order
// When: _without_level or _needs_sorting
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
CALL () {
  MATCH (n:Plangraph:Item {plan: $plan})
  REMOVE n._loop, n._loop_distance, n._loop_cut, n._hierarchy_loop, n._deadlocks, n._deadlock_cut, n._deadlock_cut_of, n._stuck
  WITH n WHERE n._level IS NULL
  SET n._waiting = size([(n)-[:DEPENDS_ON]->(m:Plangraph:Item) WHERE m._level IS NULL AND toString(m.plan) = $plan | 1])
  RETURN count(n) AS items, collect(CASE n._waiting WHEN 0 THEN elementId(n) END) AS first
}
SET plan._frontier = first
WITH plan, items
UNWIND range(1, items, 32) AS turns
CALL (plan) {
  WITH plan WHERE plan._frontier <> []
  UNWIND range(1, 32) AS turn
  CALL (plan) {
    UNWIND plan._frontier AS id
    MATCH (placed) WHERE elementId(placed) = id
    SET placed._waiting = null, placed._level = reduce(level = 0,
      other IN [(placed)-[:DEPENDS_ON]->(m:Plangraph:Item) WHERE toString(m.plan) = $plan | m._level] |
      CASE WHEN other < level THEN level ELSE other + 1 END)
    WITH placed
    MATCH (placed)<-[:DEPENDS_ON]-(n) WHERE n._waiting > 0 AND n.plan = $plan
    WITH n, count(*) AS met
    SET n._waiting = n._waiting - met
    WITH collect(CASE n._waiting WHEN 0 THEN elementId(n) END) AS next
    SET plan._frontier = next
  }
};

MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
REMOVE plan._frontier
WITH plan
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._level IS NULL
REMOVE n._waiting
RETURN count(n) AS unplaced
