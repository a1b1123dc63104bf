// Where the plan stands.
//
// A small plan is drawn whole, with its errors and warnings. Of a large one, these come first: a few cases of what holds
// work up, the start of the open work from the top down, a few items to work on now, the largest finished ones, and then
// the rest of the open work. All else is `spare`: it is drawn only if the whole plan is.
//
// Parameters: limit=150
// Room: 13
// Needs: branches, critical_path
WITH COLLECT {
  CALL () {
    MATCH (finding:Plangraph&Finding {plan: $plan, status: 'open'}) WHERE finding.severity <> 'info'
    WITH finding, COLLECT { MATCH (finding)-[:ABOUT]->(n:Item|Missing) RETURN n ORDER BY n._loop_distance, n.key LIMIT 6 } AS about
    WHERE finding.severity = 'error' OR any(n IN about WHERE n._stage = 'stuck')
    RETURN finding.severity AS severity, finding.rule AS kind, finding.id AS key, [finding] + about AS nodes, null AS reason
    UNION ALL
    // None of these is a fault, so no finding says why the item is stuck.
    MATCH (n:Plangraph&Item {plan: $plan, _stage: 'stuck'})-[link:DEPENDS_ON|CONTAINS|BLOCKS]-(cause)
    WHERE CASE WHEN link:BLOCKS THEN endNode(link) ELSE startNode(link) END = n AND (
      (cause.reason = 'external' AND cause:Missing AND link:DEPENDS_ON)
      OR (cause._parked AND (cause._holds_parent OR NOT link:CONTAINS) AND (cause._left_out <> 'blocked' OR cause._wave = 1)))
    WITH DISTINCT cause, n ORDER BY n.key
    WITH cause, collect(n)[..2] AS held
    RETURN null AS severity, cause._left_out AS kind, cause.key AS key, held + cause AS nodes,
      'Stuck: waits for ' + CASE cause._left_out
        WHEN 'not-work' THEN 'a record that is still open'
        WHEN 'parked' THEN 'work that is parked'
        WHEN 'blocked' THEN 'work that is marked blocked'
        WHEN 'parent-finished' THEN 'work whose parent is closed'
        ELSE 'another project'
      END AS reason
  }
  WITH * ORDER BY none(n IN nodes WHERE coalesce(n._stage = 'stuck', false)), key
  WITH severity, kind, collect({nodes: nodes, reason: reason})[..3] AS cases
  UNWIND range(0, size(cases) - 1) AS turn
  RETURN cases[turn] ORDER BY turn, severity IS NOT NULL, severity, kind
} AS cases
WITH cases, reduce(taken = [], each IN cases | CASE WHEN size(taken) < 8 THEN taken + each.nodes ELSE taken END) AS trouble
WITH cases, trouble, COLLECT {
  MATCH (n:Plangraph {plan: $plan})
  WHERE n:Item OR (n:Missing AND EXISTS { (n)--(:Item) }) OR (n:Finding AND n.status = 'open' AND n.severity <> 'info')
  RETURN n ORDER BY
    CASE
      WHEN NOT n:Item THEN 3
      WHEN n._elsewhere THEN 2
      WHEN n._stage IN ['stuck', 'in_progress', 'ready', 'waiting'] THEN 0
      ELSE 1
    END,
    n._tree_depth, coalesce(n._work_below, 0) = 0, n.title = '', n._stage <> 'in_progress', n._wave, coalesce(n._critical, 0) DESC,
    COUNT { (n)<-[:DEPENDS_ON]-({state: 'open'}) } DESC, coalesce(n._work_below, 0) DESC, n.file, n.line, n.key
} AS ranked
WITH *, [n IN ranked WHERE n._stage IN ['stuck', 'in_progress', 'ready', 'waiting']] AS open,
  [n IN ranked WHERE n._is_work AND n._stage IN ['in_progress', 'ready']][..4] AS now,
  [n IN ranked WHERE n._tree_depth = 0 AND n.state = 'done'][..4] AS done
WITH *, trouble + open[..3] + now[..2] + done[..2] + open[..7] + now + open[..16] + done + ranked[..4] AS first
UNWIND first + ranked AS node
WITH DISTINCT node,
  head([each IN cases WHERE each.reason IS NOT NULL AND node IN each.nodes[..-1] AND last(each.nodes) IN trouble | each.reason]) AS remark,
  NOT (node IN first OR coalesce(node._stage IN ['stuck', 'in_progress', 'ready', 'waiting'], false)) AS spare
RETURN node, remark, spare
LIMIT $limit
