// A link other than an item's dependency names an id that the plan does not have: a parent, a child, a related item.
//
// The link leads nowhere, and an item whose parent is missing drops out of the hierarchy.
//
// Severity: warning; info for a finished item; error for an open item's parent in plangraph's own format
// Recommendation: Correct the id, add the missing item, or remove the link.
// Needs: census
// When: missing
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (missing:Plangraph:Missing {plan: $plan, reason: 'unknown'})-[link]-(other:Plangraph)
WHERE other.plan = missing.plan AND type(link) IN plan._link_kinds AND (other:Item OR other:Missing)
  AND NOT (link:DEPENDS_ON AND other:Item AND startNode(link) = other)
  // A link between two unknown ids is met from both ends.
  AND (other:Item OR other.reason <> 'unknown' OR startNode(link) = other)
WITH plan, missing, other, link, link:CONTAINS AND startNode(link) = missing AS isParent
ORDER BY isParent DESC, link.file, link.line, type(link), link.type
WITH plan, missing, other, head(collect(link)) AS link, head(collect(isParent)) AS isParent
RETURN [other.key, missing.key] AS key, [other, missing] AS about, link.file AS file, link.line AS line,
  CASE
    WHEN other.state IN ['done', 'dropped'] THEN 'info'
    WHEN isParent AND plan.format = 'plangraph' THEN 'error'
    ELSE 'warning'
  END AS severity,
  other.id + CASE
    WHEN isParent THEN ' has the parent '
    WHEN link:CONTAINS THEN ' contains '
    ELSE ' has a link (' + coalesce(link.type, type(link)) + CASE startNode(link) WHEN other THEN ') to ' ELSE ') from ' END
  END + missing.id + CASE WHEN other:Missing THEN ', and neither is in the plan' ELSE ', which is not in the plan' END
    + coalesce('; did you mean ' + nullIf(missing._near_id, other.id) + '?', '') AS message
