// Items that wait for each other, directly or through others, or one item that waits for itself.
//
// None of them can ever start. Cycles that share an item are one finding, which shows a shortest one. Its `cut` lists
// links whose removal ends them all. Work that only waits for a cycle is not listed, but the summary counts it.
//
// Severity: error, or warning when every member is finished
// Baseline: by items
// Needs: loop_cuts
// When: in_loops
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._loop IS NOT NULL
// A row for each member, each link to cut and each piece of advice. Sorting them later would copy `members` for each.
CALL (n) {
  RETURN n AS member, null AS pair, null AS tip, [] AS place
  UNION ALL
  UNWIND n._loop_cut AS far
  MATCH (n)-[:DEPENDS_ON]->(m) WHERE m.key = far
  RETURN DISTINCT null AS member, [n.id, m.id] AS pair, null AS tip, [far] AS place
  UNION ALL
  // The same links as the file has them. One that has `_via` stands for a link to each child of that item.
  UNWIND n._loop_cut AS far
  MATCH (n)-[one:DEPENDS_ON]->(m) WHERE m.key = far
  WITH one._via AS via, coalesce(one._via, m.id) AS target, min(far) AS far
  RETURN null AS member, null AS pair,
    {text: n.id + ' on ' + coalesce('the children of ' + via, target), scope: n._scope, ids: [n.id, target],
      is_parent: EXISTS { (n)<-[:CONTAINS]-({id: target}) }} AS tip,
    [far, target] AS place
}
WITH * ORDER BY size(n.id), n.key, place
WITH n._loop AS loop, collect(member) AS members, collect(pair) AS cut, collect(tip) AS advice,
  head(collect(CASE member._loop_distance WHEN 0 THEN member END)) AS start
WITH members, cut, advice, start, reduce(walk = [start], step IN range(1, 12) |
  CASE WHEN step > 1 AND last(walk) = start THEN walk ELSE walk + [here IN [last(walk)] | head(COLLECT {
    MATCH (here)-[:DEPENDS_ON]->(next) WHERE next._loop = loop AND next.plan = $plan
    RETURN next ORDER BY next._loop_distance, next.key LIMIT 1
  })] END) AS walk
WITH members, cut, advice, start, walk, walk[1] AS second, size(walk) - 1 + last(walk)._loop_distance AS steps,
  reduce(text = start.id, n IN tail(walk) | text + ' → ' + n.id)
    + CASE last(walk) WHEN start THEN '' ELSE ' → … → ' + start.id END AS written
CALL (start, second) {
  MATCH (start)-[link:DEPENDS_ON]->(second)
  RETURN link ORDER BY link.line LIMIT 1
}
// Sorting all of these rows at once would count the list of members once a row against the memory limit.
RETURN [n IN members | n.key] AS key, members AS about, link.file AS file, link.line AS line,
  CASE WHEN any(n IN members WHERE n.state = 'open') THEN 'error' ELSE 'warning' END AS severity,
  CASE size(members)
    WHEN 1 THEN start.id + ' waits for itself'
    WHEN steps THEN steps + ' items wait for each other: ' + written
    ELSE size(members) + ' items wait for each other in several loops, such as ' + written
  END AS message,
  CASE size(advice) WHEN 1 THEN 'Remove the dependency of ' ELSE 'Remove ' + size(advice) + ' dependencies: ' END
    + reduce(text = head(advice).text, one IN advice[1..5] | text + ', ' + one.text)
    + CASE WHEN size(advice) > 5 THEN ', and the others under `cut` in the JSON output' ELSE '' END
    + CASE size(members) WHEN 1 THEN '.' ELSE ', or move what the items share into an item of its own.' END AS recommendation,
  {loop: [n IN walk | n {.id, .title}], steps: steps, cut: cut,
    remedy: [one IN advice[..5] | one {action: 'unlink', .scope, .ids, .is_parent}]} AS details
