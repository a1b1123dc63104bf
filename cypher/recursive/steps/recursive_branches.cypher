// Set `_branch`: '' on what an Intent or the design system reaches. Any other node is cut off, and gets the key of the
// top node of its branch. Returns `cut_off`, the number of such nodes.
//
// Links lead from the whole to its parts and to what it needs. `traces_to` between other kinds leads both ways, and
// so does `depends_on` from a node that has no place in the hierarchy or the UI. No search enters a node twice.
//
// Needs: recursive_roles, loops, hierarchy_loops
MATCH (root:Plangraph:Item {plan: $plan})
WHERE root._kind IN ['Intent', 'StyleGuide', 'DesignTokens', 'ComponentLibrary'] AND root.state <> 'dropped'
MATCH (root)(()-[:CONTAINS|COVERED_BY|GATED_BY|MEASURED_BY|DEPENDS_ON]->(m WHERE m.state <> 'dropped'))*(x)
WITH DISTINCT x WHERE x.plan = $plan AND x:Item
SET x._branch = '';

// Among what is left, the way that each link leads becomes a link of its own, for the length of this transaction.
MATCH (a:Plangraph:Item {plan: $plan}) WHERE a._branch IS NULL AND a.state <> 'dropped'
MATCH (a)-[link]-(b:Plangraph:Item) WHERE b._branch IS NULL AND b.state <> 'dropped' AND toString(b.plan) = $plan AND CASE
  WHEN b._stands_alone THEN false
  WHEN link:RELATES_TO THEN NOT link.type IN ['semantic_links', 'template']
  WHEN startNode(link) = a THEN true
  ELSE link:DEPENDS_ON AND (coalesce(b._tier, b._is_ui) IS NULL OR (a._is_ui AND b._kind = 'InteractionSpec'))
END
WITH DISTINCT a, b
CREATE (a)-[:_LEADS]->(b);

MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._branch IS NULL AND n._copy IS NULL AND n.state <> 'dropped'
WITH n, EXISTS {
  MATCH (n)-[link:RELATES_TO|DEPENDS_ON]-(m {_branch: ''})
  WHERE CASE
    WHEN link:RELATES_TO THEN NOT link.type IN ['semantic_links', 'template'] AND m._stands_alone IS NULL
    ELSE coalesce(n._tier, n._is_ui) IS NULL OR (m._is_ui AND n._kind = 'InteractionSpec')
  END
} AS isAttached
WHERE isAttached OR n._stands_alone IS NULL
WITH *, EXISTS {
  MATCH (n)<-[:CONTAINS|COVERED_BY|GATED_BY|MEASURED_BY|DEPENDS_ON]-(m:Item)
  WHERE m <> n AND m.state <> 'dropped' AND m._stands_alone IS NULL
} AS isBelow
ORDER BY isAttached DESC, isBelow, coalesce(n._loop, n._hierarchy_loop) IS NULL, n._tier, n._kind <> 'Screen', n.key
WITH collect([n, isAttached]) AS starts
UNWIND range(0, size(starts) - 1) AS turn
WITH turn, starts[turn] AS start ORDER BY turn
CALL (start) {
  WITH start[0] AS top, start[1] AS isAttached WHERE top._branch IS NULL
  MATCH (top)(()-[:_LEADS]->(m WHERE m._branch IS NULL))*(x)
  WITH DISTINCT top, isAttached, x
  WITH top, isAttached, collect(x) AS branch
  FOREACH (x IN branch | SET x._branch = CASE WHEN isAttached THEN '' ELSE top.key END)
};

MATCH (n:Plangraph:Item {plan: $plan})
CALL (n) {
  MATCH (n)-[way:_LEADS]->()
  DELETE way
}
RETURN count(CASE WHEN n._branch <> '' THEN 1 END) AS cut_off
