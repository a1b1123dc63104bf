// Set `_level` on each item whose prerequisites have one when its turn comes, going through the files from the top.
//
// Most plans list work after what it waits for. This one pass then sets every level, much sooner than the sort in
// levels.cypher, which takes whatever is left. On a small plan, compiling this would cost more than it saves.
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
