// Set `_level` on each item whose prerequisites have one when its turn comes, going through the files from the top.
//
// Most plans list work after what it waits for. This one pass then sets every level, much sooner than the sort in
// levels.cypher, which takes whatever is left. On a small plan, compiling this would cost more than it saves.
//
// Returns `_without_level`: the number of items that are left. After an edit it counts those that are placed here too,
// since they may have been in a cycle, whose marks levels.cypher clears. `$edited` is as in stale_levels.cypher.
//
// Needs: stale_levels
// When: _many_without_level
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._level IS NULL
WITH n ORDER BY n.file, n.line
CALL (n) {
  SET n._level = reduce(level = 0,
    other IN [(n)-[:DEPENDS_ON]->(m:Plangraph:Item) WHERE toString(m.plan) = $plan | m._level] |
    CASE WHEN other IS NULL OR level IS NULL THEN null WHEN other < level THEN level ELSE other + 1 END)
}
RETURN count(CASE WHEN n._level IS NULL OR coalesce($edited <> [], true) THEN 1 END) AS _without_level
