// Each misfiled Screen, with what it should become and all its links.
//
// Needs: recursive_screens
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._misfiled IS NOT NULL
RETURN n.id AS id, n._salvage AS class, COLLECT {
  MATCH (n)-[link:CONTAINS|DEPENDS_ON|COVERED_BY|GATED_BY|MEASURED_BY|BLOCKS|RELATES_TO]-(other:Plangraph:Item)
  WHERE toString(other.plan) = $plan AND other <> n
  WITH link, other, startNode(link) = n AS isOutgoing
  RETURN {
    other: other.id, is_outgoing: isOutgoing, type: CASE
      WHEN link:RELATES_TO THEN link.type
      WHEN link:CONTAINS AND other._kind = 'Scenario' AND NOT isOutgoing THEN 'satisfied_by'
      ELSE toLower(type(link))
    END,
    hosts: link:CONTAINS AND NOT isOutgoing AND other._kind = 'Screen' AND other._misfiled IS NULL,
    relies: coalesce(other._user_facing OR (other._is_ui AND NOT isOutgoing), false)
  } ORDER BY other.key, type(link), link.type
} AS links
ORDER BY id
