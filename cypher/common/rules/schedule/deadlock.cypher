// Open items in a loop that closes only through the hierarchy, such as a parent that waits for its own child.
//
// A child starts after its parent starts, and a parent finishes after its children finish. With the dependencies, that
// leaves no order in which these items can be done, although the dependencies alone have no cycle. `cut` lists
// dependencies whose removal ends it.
//
// Severity: error
// Baseline: by items
// Needs: deadlocks
// When: in_deadlocks
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._deadlocks IS NOT NULL
UNWIND n._deadlocks AS deadlock
WITH deadlock, n, CASE n._deadlock_cut_of WHEN deadlock THEN n._deadlock_cut END AS ends
// A row for each member, each link to cut and each piece of advice, as in dependency-cycle.cypher.
CALL (n, ends) {
  RETURN n AS member, null AS pair, null AS tip, [] AS place
  UNION ALL
  UNWIND ends AS far
  MATCH (n)-[:DEPENDS_ON]->(m) WHERE m.key = far
  RETURN DISTINCT null AS member, [n.id, m.id] AS pair, null AS tip, [far] AS place
  UNION ALL
  UNWIND ends AS far
  MATCH (n)-[one:DEPENDS_ON]->(m) WHERE m.key = far
  WITH one._via AS via, coalesce(one._via, m.id) AS target, min(far) AS far
  RETURN null AS member, null AS pair,
    {text: n.id + ' on ' + coalesce('the children of ' + via, target), scope: n._scope, ids: [n.id, target],
      is_parent: EXISTS { (n)<-[:CONTAINS]-({id: target}) }} AS tip,
    [far, target] AS place
}
WITH * ORDER BY size(n.id), n.key, place
WITH deadlock, collect(member) AS members, collect(pair) AS cut, collect(tip) AS advice
WITH *, COLLECT {
  UNWIND members AS n
  MATCH (n)-[link:DEPENDS_ON|CONTAINS]->(m) WHERE deadlock IN m._deadlocks AND m.plan = $plan
    AND coalesce(CASE WHEN link:CONTAINS THEN m._hierarchy_loop <> n._hierarchy_loop ELSE m._loop <> n._loop END, true)
  WITH n, link, m ORDER BY link:CONTAINS, size(n.id), n.key, m.key, link.line LIMIT 30
  RETURN link {.file, .line, text: n.id + CASE WHEN link:CONTAINS THEN ' contains ' ELSE ' waits for ' END + m.id,
    drawn: {from: n {.id, .title}, to: m {.id, .title}, type: toLower(type(link))}} AS step
} AS links
RETURN [n IN members | n.key] + deadlock AS key, members AS about, head(links).file AS file, head(links).line AS line,
  size(members) + ' items block each other through the hierarchy: '
    + reduce(text = head(links).text, link IN links[1..8] | text + ', ' + link.text)
    + CASE WHEN size(links) > 8 THEN ', …' ELSE '' END AS message,
  CASE size(advice) WHEN 1 THEN 'Remove the dependency of ' ELSE 'Remove ' + size(advice) + ' dependencies: ' END
    + reduce(text = head(advice).text, link IN advice[1..5] | text + ', ' + link.text)
    + CASE WHEN size(advice) > 5 THEN ', and the others under `cut` in the JSON output' ELSE '' END
    + '.' AS recommendation,
  {cut: cut, links: [link IN links | link.drawn],
    remedy: [link IN advice[..5] | link {action: 'unlink', .scope, .ids, .is_parent}]} AS details
