// Find which leaves can start, and in which order. A group is a node with leaves below it.
//
// `_stopped_by`: why a leaf cannot start, in words.
// `_after`: the keys of the leaves and groups that a leaf waits for, or of a group's leaves. `_before` is the reverse.
// `_task_wave`: 0 for a leaf that can start now, else more than that of all it waits for. It is absent when the leaf, or
// something that it waits for, cannot start. `_task_waiting` and the plan's `_placed` only serve to compute it.
//
// Needs: recursive_status, recursive_branches, recursive_blocking
MATCH (n:Plangraph:Item {plan: $plan})
REMOVE n._stopped_by, n._after, n._before, n._task_wave, n._task_waiting
WITH n WHERE n._leaf
WITH n, COLLECT { MATCH (change {_kind: 'ChangeSpec', _live: true})-[:CONTAINS]->(n) RETURN change ORDER BY change.key } AS changes
WITH n, changes, [reason IN [
  CASE WHEN n._skeleton THEN 'is a skeleton'
    WHEN n._unexpanded OR coalesce(n._missing_fields, n._missing_links, n._missing_children) IS NOT NULL THEN 'is incomplete' END,
  CASE WHEN coalesce(n._twin_of, n._clone_of) IS NOT NULL THEN 'is a copy of another leaf' END,
  CASE WHEN n._overlap IS NOT NULL THEN 'overlaps another leaf' END,
  CASE WHEN toLower(n.status) = 'blocked' THEN 'is Blocked' END,
  CASE WHEN n._branch <> '' THEN 'is cut off from every Intent' END,
  CASE WHEN any(m IN changes + n WHERE m._level IS NULL) THEN 'is in a dependency cycle, or waits on one' END,
  CASE WHEN any(m IN changes + n WHERE m._blocking_loop IS NOT NULL) THEN 'is in a blocking cycle' END,
  CASE WHEN any(m IN changes + n WHERE m._migration <> 'planned') THEN 'is a breaking change with no finished migration' END,
  CASE WHEN none(field IN ['acceptance', 'test.given_when_then'] WHERE field IN n._has) THEN 'has no acceptance' END,
  CASE WHEN NOT 'owner' IN n._has THEN 'has no owner' END,
  CASE WHEN NOT 'est_h' IN n._has THEN 'has no estimate' END,
  CASE WHEN (changes <> [] OR n._kind = 'ChangeSpec') AND n._kind <> 'MigrationSpec'
    AND none(m IN changes + n WHERE 'rollout_flag' IN m._has OR coalesce(m._lane, '') = 'migrations') THEN 'has no rollout flag' END
] WHERE reason IS NOT NULL] AS own
WITH n, CASE WHEN n._skeleton THEN own[..1] ELSE own END + COLLECT {
  UNWIND changes + n AS waiter
  MATCH (waiter)-[:DEPENDS_ON]->(m:Plangraph) WHERE m.plan = $plan
  WITH DISTINCT m ORDER BY m.key
  WITH 'waits for ' + m.id + ', which ' + CASE
    WHEN m:Missing THEN 'is not in the plan'
    WHEN NOT m._live THEN 'is ' + m.status
    WHEN m._migration <> 'planned' THEN 'is a breaking change with no finished migration'
    WHEN m._kind IN ['Contract', 'Policy'] AND m._earned IS NULL THEN 'is not Ready'
    WHEN m._failed_gates IS NOT NULL THEN 'fails the UI gate ' + head(m._failed_gates)
  END AS reason
  WHERE reason IS NOT NULL
  RETURN reason
} AS reasons
SET n._stopped_by = nullIf(reasons, []);

// What holds a node holds the leaves below it. A Component or Contract serves many branches, so what holds one branch
// passes through them only to leaves that no ChangeSpec claims.
CALL () {
  RETURN EXISTS {
    (n:Plangraph:Item {plan: $plan, _kind: 'InteractionSpec', _leaf: true})<-[:CONTAINS]-({_kind: 'Operation'})
    WHERE NOT EXISTS { (n)<-[:CONTAINS]-({_kind: 'ChangeSpec', _live: true}) }
  } AS anyUnclaimed
}
MATCH (n:Plangraph:Item {plan: $plan, _live: true})
WITH anyUnclaimed, n, [reason IN [
  'is blocked by ' + head(n._blockers),
  CASE WHEN toLower(n.status) = 'blocked' AND coalesce(n._blockers, n._leaf) IS NULL THEN 'is Blocked' END,
  CASE WHEN n._confidence < $guardrails.min_confidence THEN 'is INSUFFICIENT' END,
  CASE WHEN true IN n._unaccounted_blocks THEN 'has an unaccounted blocker' END,
  'fails the UI gate ' + head(n._failed_gates),
  CASE WHEN n._unanswered IS NOT NULL THEN 'has unanswered UI questions' END
] WHERE reason IS NOT NULL] AS reasons
WHERE reasons <> []
CALL (n, anyUnclaimed) {
  MATCH (n)(()-[:CONTAINS]->(m WHERE m._live AND NOT m._kind IN ['Component', 'Contract']))*(leaf) RETURN DISTINCT leaf
  UNION
  WITH n WHERE anyUnclaimed
  MATCH (n)(()-[:CONTAINS]->(m WHERE m._live))+(leaf) WITH DISTINCT leaf
  WHERE NOT EXISTS { (leaf)<-[:CONTAINS]-({_kind: 'ChangeSpec', _live: true}) }
  RETURN leaf
  UNION
  MATCH (n {_is_ui: true})--(leaf {_lane: 'client'}) RETURN leaf
}
WITH leaf, n, reasons WHERE leaf._leaf
UNWIND reasons AS reason
WITH leaf, CASE n WHEN leaf THEN reason ELSE 'is below ' + n.id + ', which ' + reason END AS reason ORDER BY reason
WITH leaf, collect(reason)[..5] AS reasons
SET leaf._stopped_by = coalesce(leaf._stopped_by, []) + reasons;

// A leaf waits for its prerequisites and open blockers, and for those of the nodes that it alone belongs to, unless they
// lie below that node. It also waits for the migration of any breaking change among these, unless it is part of one.
MATCH (n:Plangraph:Item {plan: $plan, _live: true})
WHERE n._leaf OR n._kind IN ['Capability', 'Scenario', 'Requirement', 'ChangeSpec', 'Component', 'Operation']
WITH n, COLLECT {
  UNWIND [(n)-[:DEPENDS_ON]->(m) | m] + [(n)<-[:BLOCKS]-(m {state: 'open'}) | m] AS m
  WITH m WHERE m._live AND (m._leaf OR m._kind IN ['Capability', 'Scenario', 'Requirement', 'ChangeSpec', n._kind])
    AND NOT EXISTS { (m)((child WHERE NOT child._kind IN ['Component', 'Contract'])<-[:CONTAINS]-()){1,5}(above) WHERE above = n }
  RETURN m
} AS prerequisites, COLLECT {
  UNWIND [n] + [(n)-[:DEPENDS_ON]->(needed) | needed] AS change
  MATCH (change {_breaking: true})--(m {_migrates: true}) RETURN DISTINCT m
} AS migrations
WHERE prerequisites <> [] OR migrations <> []
MATCH (n)((parent)-[:CONTAINS]->(child) WHERE child._live AND NOT child._kind IN ['Component', 'Contract']
  AND NOT EXISTS { (other {_live: true})-[:CONTAINS]->(child) WHERE other <> parent AND other._kind = parent._kind }){0,4}(leaf)
WHERE leaf._leaf
// A Component or Operation may wait for the change that builds it.
UNWIND [m IN prerequisites WHERE NOT (n._kind IN ['Component', 'Operation'] AND EXISTS { (m)-[:CONTAINS]->{0,1}(leaf) })]
  + CASE WHEN any(m IN migrations WHERE m = leaf OR EXISTS { (m)-[:CONTAINS]->(leaf) }) THEN [] ELSE migrations END AS m
WITH DISTINCT leaf, m ORDER BY m.key
WITH leaf, collect(m) AS prerequisites
SET leaf._after = [m IN prerequisites | m.key];

MATCH (n:Plangraph:Item {plan: $plan, _leaf: true})
UNWIND n._after AS key
WITH DISTINCT key
MATCH (group:Plangraph {plan: $plan, key: key}) WHERE group._leaf IS NULL
CALL (group) {
  MATCH (group)(()-[:CONTAINS]->(m WHERE m._live AND NOT m._kind IN ['Component', 'Contract']))+(leaf) WITH DISTINCT leaf
  WHERE leaf._leaf
  WITH leaf ORDER BY leaf.key
  RETURN collect(leaf.key) AS leaves
}
SET group._after = leaves,
  group._stopped_by = CASE WHEN leaves = [] THEN ['has no leaves'] END;

MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._after IS NOT NULL
SET n._task_waiting = size(n._after)
WITH n
UNWIND n._after AS key
WITH key, collect(n.key) AS waiters
MATCH (m:Plangraph {plan: $plan, key: key})
SET m._before = waiters;

// Each wave takes the leaves and groups that wait only for earlier waves.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
CALL () {
  MATCH (n:Plangraph:Item {plan: $plan, _leaf: true}) WHERE n._stopped_by IS NULL AND n._after IS NULL
  SET n._task_wave = 0
  RETURN collect(CASE WHEN n._before IS NOT NULL THEN n.key END) AS first
}
SET plan._placed = first
WITH plan
UNWIND range(1, COUNT { (n:Plangraph:Item {plan: $plan}) WHERE n._after IS NOT NULL }) AS wave
WITH * ORDER BY wave
CALL (plan, wave) {
  UNWIND plan._placed AS key
  MATCH (placed:Plangraph {plan: $plan, key: key})
  UNWIND placed._before AS waiter
  WITH waiter, count(*) AS met
  MATCH (n:Plangraph {plan: $plan, key: waiter})
  WITH n, n._task_waiting - met AS waiting
  WITH n, waiting, waiting = 0 AND n._stopped_by IS NULL AS isFree
  SET n._task_waiting = waiting, n._task_wave = CASE WHEN isFree THEN wave END
  WITH collect(CASE WHEN isFree THEN n.key END) AS next
  SET plan._placed = next
}
