// Set `_branch`: '' on what an Intent or the design system reaches, and on the rest the key of its cut-off top.
//
// Links lead from the whole to its parts and to what it needs. `traces_to` between other kinds leads both ways, and
// so does `depends_on` from a node that has no place in the hierarchy. No search enters a node that is already marked.
//
// Needs: recursive_roles, loops, hierarchy_loops
MATCH (root:Plangraph:Item {plan: $plan})
WHERE root._kind IN ['Intent', 'StyleGuide', 'DesignTokens', 'ComponentLibrary'] AND root.state <> 'dropped'
MATCH (root)(()-[:CONTAINS|COVERED_BY|GATED_BY|MEASURED_BY|DEPENDS_ON]->(m WHERE m.state <> 'dropped'))*(x)
WITH DISTINCT x WHERE x.plan = $plan AND x:Item
SET x._branch = '';

// What is left is mostly little, so it can take the slower search that judges each link.
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._branch IS NULL AND n._copy IS NULL AND n.state <> 'dropped'
WITH n, ['Capability', 'Scenario', 'Requirement', 'Contract', 'Component', 'Operation', 'ChangeSpec', 'Screen'] AS tiers,
  ['Policy', 'Exclusion', 'OpenQuestion', 'ADR', 'Risk', 'RefactorSpec', 'LayoutTemplate'] AS foundations
WITH *, tiers + ['InteractionSpec'] AS placed
WITH *, EXISTS {
  MATCH (n)-[link:RELATES_TO|DEPENDS_ON]-(m {_branch: ''})
  WHERE CASE
    WHEN link:RELATES_TO THEN NOT link.type IN ['semantic_links', 'template'] AND NOT m._kind IN foundations
    ELSE (NOT n._kind IN placed AND n._is_ui IS NULL) OR (m._is_ui AND n._kind = 'InteractionSpec')
  END
} AS isAttached
WHERE isAttached OR NOT n._kind IN foundations
WITH *, EXISTS {
  MATCH (n)<-[:CONTAINS|COVERED_BY|GATED_BY|MEASURED_BY|DEPENDS_ON]-(m:Item)
  WHERE m <> n AND m.state <> 'dropped' AND NOT m._kind IN foundations
} AS isBelow
ORDER BY isAttached DESC, isBelow, coalesce(n._loop, n._hierarchy_loop) IS NULL,
  head([tier IN range(0, size(tiers) - 1) WHERE tiers[tier] = n._kind]), n.key
WITH foundations, placed, collect([n, isAttached]) AS starts
UNWIND starts AS start
CALL (start, foundations, placed) {
  WITH start[0] AS top, start[1] AS isAttached WHERE top._branch IS NULL
  MATCH ANY SHORTEST (top)((a)-[link]-(b:Item) WHERE b._branch IS NULL AND b.state <> 'dropped' AND b.plan = $plan AND CASE
    WHEN b._kind IN foundations THEN false
    WHEN link:RELATES_TO THEN NOT link.type IN ['semantic_links', 'template']
    WHEN startNode(link) = a THEN true
    ELSE link:DEPENDS_ON AND ((NOT b._kind IN placed AND b._is_ui IS NULL) OR (a._is_ui AND b._kind = 'InteractionSpec'))
  END)*(x)
  WITH top, isAttached, collect(x) AS branch
  FOREACH (x IN branch | SET x._branch = CASE WHEN isAttached THEN '' ELSE top.key END)
};

MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._branch <> ''
RETURN count(n) AS cut_off
