// Set `_wait_end` on the items and missing ids in which a wait ends, to the cause. One member stands for a dependency cycle.
//
// Needs: standing, loops
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (n:Plangraph {plan: $plan}) WHERE n:Item|Missing
SET n._wait_end = CASE
  WHEN n._scope <> plan._current_scope THEN null
  WHEN n:Missing THEN CASE n.reason WHEN 'unknown' THEN 'missing' ELSE n.reason END
  WHEN n.state = 'dropped' THEN 'cancelled'
  WHEN n._open IS NULL THEN null
  WHEN n._left_out = 'not-work' THEN 'not-work'
  WHEN n._parked THEN 'parked'
  WHEN n._loop = n.key AND n._wave IS NULL THEN 'dependency-cycle'
  WHEN n._is_work AND n._wave = 1 THEN CASE WHEN n._left_out IS NULL OR n._in_progress THEN 'open-work' ELSE 'left-out' END
END
