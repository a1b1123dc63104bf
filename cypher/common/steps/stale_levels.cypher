// Remove `_level` where it no longer fits the prerequisites' levels, and from all that waits for such an item.
// Returns `_needs_sorting`, which is false if levels.cypher is sure to find no level to set and no mark to clear.
//
// The levels that stay are right, since no cycle can have rising levels all the way round. So after an edit,
// levels.cypher sorts only the part of the plan that lies behind it.
//
// `$edited` are the element ids of the nodes that an import has rewritten, if that is all that has happened since the
// last sort. An item is rewritten whenever its links change, so the others still fit. With null, every item is tested.
//
// Needs: census
// When: _with_level
MATCH (n:Plangraph:Item {plan: $plan}) WHERE ($edited IS NULL OR elementId(n) IN $edited) AND n._level IS NOT NULL
WITH n, n._level AS level,
  [(n)-[:DEPENDS_ON]->(m:Plangraph:Item) WHERE toString(m.plan) = $plan | m._level] AS before
WHERE NOT CASE
  WHEN NOT level IS :: INTEGER THEN false
  WHEN level > 0 THEN coalesce(level - 1 IN before AND all(other IN before WHERE other < level), false)
  ELSE level = 0 AND before = []
END
WITH collect(n) AS stale
CALL (stale) {
  UNWIND stale AS n
  CALL (n) {
    WITH n WHERE n._level IS NOT NULL
    MATCH (n)(()<-[:DEPENDS_ON]-(m WHERE m._level IS NOT NULL AND toString(m.plan) = $plan))*(x) WITH DISTINCT x
    WITH collect(x) AS behind
    FOREACH (x IN behind | REMOVE x._level)
  }
}
RETURN $edited IS NULL OR stale <> [] OR EXISTS {
  MATCH (n:Plangraph:Item {plan: $plan}) WHERE coalesce(n._stuck, n._hierarchy_loop) IS NOT NULL
} AS _needs_sorting
