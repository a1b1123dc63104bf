// Open nodes that hold each other up through `blocks` or `blocked_by`, alone or together with dependencies and the
// hierarchy: a parent finishes after its children, and a leaf waits for what the nodes that it belongs to wait for.
//
// None of them can ever start. A cycle of nothing but dependencies is `dependency-cycle` or, if it runs through the
// hierarchy, fails the proof P8.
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
  UNWIND members AS member
  MATCH (member)((child)<-[:CONTAINS]-() WHERE member._leaf AND NOT child._kind IN ['Component', 'Contract']){0,5}(n)
  MATCH (n)-[link:BLOCKS|DEPENDS_ON|CONTAINS]-(m)
  WHERE m._blocking_loop = loop AND m.plan = $plan AND CASE WHEN link:BLOCKS THEN endNode(link) ELSE startNode(link) END = n
    AND (n = member OR NOT link:CONTAINS)
  WITH DISTINCT link, startNode(link) AS a, endNode(link) AS b ORDER BY type(link), size(a.id), a.key, b.key LIMIT 9
  RETURN link {.file, .line,
    text: a.id + {BLOCKS: ' blocks ', CONTAINS: ' contains ', DEPENDS_ON: ' waits for '}[type(link)] + b.id}
} AS links
RETURN [n IN members | n.key] AS key, members AS about, head(links).file AS file, head(links).line AS line,
  CASE size(members) WHEN 1 THEN head(members).id + ' holds itself up: ' ELSE size(members) + ' nodes hold each other up: ' END
    + reduce(text = head(links).text, link IN links[1..8] | text + ', ' + link.text)
    + CASE WHEN size(links) > 8 THEN ', …' ELSE '' END AS message
