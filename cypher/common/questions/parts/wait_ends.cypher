// The items in which a wait ends, those with the most links first. One member stands for a dependency cycle.
//
// Needs: standing, loops
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (n:Plangraph {plan: $plan}) WHERE n:Item|Missing AND coalesce(n._scope = plan._current_scope, true)
WITH n, CASE
  WHEN n:Missing THEN CASE n.reason WHEN 'unknown' THEN 'missing' ELSE n.reason END
  WHEN n.state = 'dropped' THEN 'cancelled'
  WHEN n._open IS NULL THEN null
  WHEN n._left_out = 'not-work' THEN 'not-work'
  WHEN n._parked THEN 'parked'
  WHEN n._loop = n.key AND n._wave IS NULL THEN 'dependency-cycle'
  WHEN n._is_work AND n._wave = 1 THEN 'open-work'
END AS cause
WHERE cause IS NOT NULL
WITH n, cause ORDER BY COUNT { (n)<-[:DEPENDS_ON]-() } DESC, n.file, n.line, size(n.id), n.key
RETURN collect(n {.key, .id, .title, .type, .status, .file, .line, cause, in_progress: coalesce(n._in_progress, false)}) AS ends
