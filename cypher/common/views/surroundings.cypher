// An item's surroundings.
//
// Whatever lies within `depth` links of it, nearest first, and its findings. Of the implied order, only its own
// neighbours count. With no `item`, it takes the open work with the most links.
//
// Parameters: item=null, depth=2, limit=150
// Empty: No such item
// Needs: standing
WITH $item AS wanted, $depth AS depth
MATCH (n:Plangraph {plan: $plan}) WHERE n:Item|Missing|Resource AND (wanted IS NULL OR wanted IN [n.id, n.key, n._scope + '/' + n.id])
WITH n, depth ORDER BY n:Item DESC, wanted IS NULL AND coalesce(n._stage IN ['stuck', 'in_progress', 'ready', 'waiting'], false) DESC,
  COUNT { (n)--(:Item|Missing|Resource) } DESC, n.key LIMIT 1
WITH *, COLLECT {
  MATCH (n)<-[:ABOUT]-(finding {status: 'open'}) RETURN finding ORDER BY {error: 0, warning: 1, info: 2}[finding.severity], finding.id
} AS findings,
  [(n)-[:FOLLOWS]-(m:Item) | m] + [(n)-[:FOLLOWS]->(:Barrier)-[:FOLLOWS]->(m:Item) | m]
    + [(n)<-[:FOLLOWS]-(:Barrier)<-[:FOLLOWS]-(m:Item) | m] AS inOrder
// A ring's neighbours are new unless they are in that ring or the one before it.
WITH n, findings, reduce(rings = [[], [n]], step IN range(1, depth) | rings + [COLLECT {
  UNWIND rings[-2] + rings[-1] + COLLECT {
    UNWIND rings[-1] AS inner
    MATCH (inner)-[:!FOLLOWS]-(outer:Item|Missing|Resource) WHERE outer.plan = $plan
    RETURN DISTINCT outer
  } + CASE step WHEN 1 THEN inOrder ELSE [] END AS each
  RETURN DISTINCT each
}[size(rings[-2]) + size(rings[-1])..]]) AS rings
// Many findings must not take the room of the neighbours.
WITH [[n], findings[..3]] + rings[2..3] + [findings[3..]] + rings[3..] AS rings
UNWIND range(0, size(rings) - 1) AS ring
UNWIND rings[ring] AS node
// Grouping drops the rings from each row. To sort rows that hold them would fill the server's memory.
WITH node, min(ring) AS ring
RETURN node ORDER BY ring, node.file, node.line, node.key
LIMIT $limit
