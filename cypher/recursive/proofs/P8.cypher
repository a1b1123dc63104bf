// ordering
//
// The plan has no cycle, and each leaf passes the work-start gate and has a place in the order of work.
//
// Needs: recursive_work
MATCH (n:Plangraph:Item {plan: $plan, _leaf: true})
RETURN n.id AS subject, [n.key] AS about, [] AS checks, CASE
  WHEN n._task_wave IS NOT NULL THEN []
  WHEN n._stopped_by IS NOT NULL THEN n._stopped_by
  ELSE COLLECT {
    UNWIND n._after AS key
    MATCH (m:Plangraph {plan: $plan, key: key}) WHERE m._task_wave IS NULL
    RETURN 'waits for ' + m.id + ', which cannot start before it' ORDER BY key LIMIT 3
  }
END AS reasons
UNION ALL
MATCH (n:Plangraph:Item {plan: $plan}) WHERE coalesce(n._loop, n._hierarchy_loop, n._blocking_loop) IS NOT NULL AND n._leaf IS NULL
RETURN n.id AS subject, [n.key] AS about, [] AS checks, [CASE
  WHEN n._loop IS NOT NULL THEN 'is in a dependency cycle'
  WHEN n._hierarchy_loop IS NOT NULL THEN 'contains itself'
  ELSE 'is in a blocking cycle'
END] AS reasons
