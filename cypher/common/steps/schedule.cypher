// Set `_stuck` on each open item that can never finish, by simulating the work. Returns their number as `stuck`.
//
// An item starts after its prerequisites finish and its parents start. It finishes after it starts and its children
// finish. Links inside a dependency or hierarchy cycle are left out: those have findings of their own.
// While this runs, `_to_start` and `_to_finish` count what is still waited for, and the plan's node holds the items
// that have just started or finished.
//
// Needs: parents, loops, hierarchy_loops
// When: linked_parents
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
CALL (plan) {
  MATCH (n:Plangraph:Item {plan: $plan, state: 'open'})
  WITH n,
    COUNT {
      (n)-[:DEPENDS_ON]->(m:Plangraph:Item)
      WHERE toString(m.plan) = $plan AND m.state = 'open' AND coalesce(m._loop <> n._loop, true)
    } + COUNT {
      (n)<-[:CONTAINS]-(m:Plangraph:Item)
      WHERE toString(m.plan) = $plan AND m.state = 'open' AND coalesce(m._hierarchy_loop <> n._hierarchy_loop, true)
    } AS toStart,
    1 + COUNT {
      (n)-[:CONTAINS]->(m:Plangraph:Item)
      WHERE toString(m.plan) = $plan AND m.state = 'open' AND coalesce(m._hierarchy_loop <> n._hierarchy_loop, true)
    } AS toFinish
  SET n._to_start = toStart, n._to_finish = toFinish
  RETURN 2 * count(n) AS events, collect(CASE toStart WHEN 0 THEN elementId(n) END) AS started
}
SET plan._started = started, plan._finished = []
WITH plan, events
UNWIND range(1, events, 32) AS first
CALL (plan) {
  WITH plan WHERE plan._started <> [] OR plan._finished <> []
  UNWIND range(1, 32) AS turn
  CALL (plan) {
    CALL (plan) {
      UNWIND plan._started AS id
      MATCH (n) WHERE elementId(n) = id
      UNWIND [[n, 0, 1]] + [(n)-[:CONTAINS]->(m) WHERE coalesce(m._hierarchy_loop <> n._hierarchy_loop, true) | [m, 1, 0]] AS effect
      RETURN effect
      UNION ALL
      UNWIND plan._finished AS id
      MATCH (n) WHERE elementId(n) = id
      UNWIND [(n)<-[:DEPENDS_ON]-(m) WHERE coalesce(m._loop <> n._loop, true) | [m, 1, 0]]
        + [(n)<-[:CONTAINS]-(m) WHERE coalesce(m._hierarchy_loop <> n._hierarchy_loop, true) | [m, 0, 1]] AS effect
      RETURN effect
    }
    WITH effect[0] AS n, sum(effect[1]) AS forStart, sum(effect[2]) AS forFinish
    WITH n, forStart, forFinish, n._to_start - forStart AS toStart, n._to_finish - forFinish AS toFinish
    WHERE toStart IS NOT NULL AND n.plan = $plan
    SET n._to_start = toStart, n._to_finish = toFinish
    WITH collect(CASE WHEN forStart > 0 AND toStart = 0 THEN elementId(n) END) AS started,
      collect(CASE WHEN forFinish > 0 AND toFinish = 0 THEN elementId(n) END) AS finished
    SET plan._started = started, plan._finished = finished
  }
};

MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
REMOVE plan._started, plan._finished
WITH plan
MATCH (n:Plangraph:Item {plan: $plan, state: 'open'})
SET n._stuck = CASE WHEN n._to_finish > 0 THEN true END
REMOVE n._to_start, n._to_finish
RETURN count(n._stuck) AS stuck
