// Compare each node with its rows of `$expansion`. A list is absent when it is empty.
//
// `_child_roles`: the roles of its live children. `_links`: its links, as `depends_on>Contract` or the field's name. Both
// are collected only where the node's own fields (`_has`) leave a need open.
// `_missing_children`, `_missing_fields`, `_missing_links`: the needs that nothing meets.
// `_sound`: it is live, is no skeleton and has all its fields. Proofs count only such nodes.
// `_unexpanded`: a ChangeSpec has dependencies or states, and no InteractionSpec.
//
// Returns the number of `skeletons`, and of nodes that are `unexpanded` or have `missing_children`, `missing_fields` or
// `missing_links`, or a `hollow` value.
//
// Needs: recursive_roles
MATCH (n:Plangraph:Item {plan: $plan})
WITH n, n {._roles, ._has, ._excluded, ._hollow, ._kind} AS its
// Most nodes state the same fields as many others, so their needs are worked out once for all of them.
WITH its, collect(n) AS nodes
WITH *, [role IN its._roles WHERE $ui_expansion.enabled OR role <> 'InteractionSpec:client'] AS roles
WITH *, [part IN ['children', 'fields', 'links'] | [need IN reduce(required = [], role IN coalesce(roles, []) |
  required + [need IN coalesce($expansion[role][part], []) WHERE NOT need IN required]) | split(need, '|')]] AS needs
// Not every kind needs a `stmt`, but one that is written has to say something.
WITH nodes, its, its._has + coalesce(its._excluded, []) AS stated,
  [needs[0], CASE WHEN 'stmt' IN its._hollow AND its._kind <> 'OpenQuestion'
    THEN [need IN needs[1] WHERE NOT 'stmt' IN need] + [['stmt']] ELSE needs[1] END, needs[2]] AS needs
WITH nodes, its, [part IN needs | [need IN part WHERE none(way IN need WHERE way IN stated)]] AS needs
UNWIND nodes AS n
// Only what the node's own fields leave open is looked for among its links.
WITH n, its, needs, CASE WHEN needs[0] = [] THEN [] ELSE COLLECT {
  MATCH (n)-[:CONTAINS|COVERED_BY|GATED_BY|MEASURED_BY]->(child)
  WHERE child._live AND child <> n AND child.plan = n.plan AND child._kind <> 'Exclusion'
  UNWIND child._roles AS role
  RETURN DISTINCT role ORDER BY role
} + CASE WHEN 'ui' IN its._excluded THEN ['Exclusion'] ELSE [] END END AS children,
CASE WHEN needs[1] + needs[2] = [] THEN [] ELSE COLLECT {
  MATCH (n)-[link]-(other) WHERE other._live AND other <> n AND other.plan = n.plan
  WITH link, other, startNode(link) = n AS isOutgoing
  WITH link, other, isOutgoing,
    coalesce(CASE WHEN isOutgoing THEN link._source_fields ELSE link._target_fields END, []) AS fields
  // A `depends_on` between a parent and its child became CONTAINS, and is still what was asked for.
  UNWIND fields + CASE WHEN isOutgoing THEN [toLower(type(link))] ELSE [] END
    + CASE WHEN link:CONTAINS THEN coalesce(link._edge_types, []) + coalesce(link._reversed_edge_types, []) ELSE [] END
    AS word
  UNWIND [role IN other._roles | word + '>' + role] + CASE WHEN word IN fields THEN [word] ELSE [] END AS way
  RETURN DISTINCT way ORDER BY way
} END AS links
WITH n, its, children, links, [index IN [0, 1, 2] | [
  need IN needs[index] WHERE none(way IN need WHERE way IN CASE index WHEN 0 THEN children ELSE links END)
  | reduce(text = head(need), way IN tail(need) | text + '|' + way)
]] AS missing, n._skeleton AS isSkeleton, n._live AS isLive, CASE its._kind WHEN 'ChangeSpec' THEN
  CASE WHEN n._leaf AND NOT 'ChangeSpec:complex' IN its._roles
    AND (n._varies OR n._factors <> [] OR n._clusters <> [] OR EXISTS { (n)-[:DEPENDS_ON]->() }) THEN true END
END AS isUnexpanded
WITH *, [needs IN missing | nullIf(needs, [])] AS missing
SET n._child_roles = nullIf(children, []), n._links = nullIf(links, []), n._unexpanded = isUnexpanded,
  n._missing_children = missing[0], n._missing_fields = missing[1], n._missing_links = missing[2],
  n._sound = CASE WHEN isLive AND isSkeleton IS NULL AND missing[1] IS NULL THEN true END
WITH * WHERE isLive
RETURN count(isSkeleton) AS skeletons, count(isUnexpanded) AS unexpanded, count(missing[0]) AS missing_children,
  count(missing[1]) AS missing_fields, count(missing[2]) AS missing_links, count(its._hollow) AS hollow
