// Open nodes that hold each other up through `blocks` or `blocked_by`, alone or together with dependencies.
//
// None of them can ever start. A cycle of nothing but dependencies is `dependency-cycle`.
//
// Severity: error
// Recommendation: Remove one of these links.
// Baseline: by items
// Needs: recursive_blocking
// When: in_blocking_loops
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._blocking_loop IS NOT NULL
WITH n ORDER BY size(n.id), n.key
WITH n._blocking_loop AS loop, collect(n) AS members
WITH members, COLLECT {
  UNWIND members AS n
  MATCH (n)-[link:BLOCKS|DEPENDS_ON]->(m) WHERE m._blocking_loop = loop AND m.plan = $plan
  WITH n, link, m ORDER BY link:DEPENDS_ON, size(n.id), n.key, m.key LIMIT 9
  RETURN link {.file, .line, text: n.id + CASE WHEN link:BLOCKS THEN ' blocks ' ELSE ' waits for ' END + m.id}
} AS links
RETURN [n IN members | n.key] AS key, members AS about, head(links).file AS file, head(links).line AS line,
  CASE size(members) WHEN 1 THEN head(members).id + ' blocks itself' ELSE size(members) + ' nodes hold each other up: '
    + reduce(text = head(links).text, link IN links[1..8] | text + ', ' + link.text)
    + CASE WHEN size(links) > 8 THEN ', …' ELSE '' END
  END AS message
