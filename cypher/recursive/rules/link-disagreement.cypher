// A node's fields and the plan's edges disagree on a parent, a child or a dependency: a field names a link that no edge
// has, or a list such as `contracts` leaves out one that an edge has. A plan with no edges is not reported,
// and neither is the `depends_on` of an InteractionSpec, which the specification asks for as a field.
//
// plangraph takes both, but a tool or a person that reads only one of them sees another plan.
//
// Severity: warning
// Recommendation: Write the link in both places, or in neither. A node may also do without the list.
// Needs: recursive_roles
MATCH (plan:Plangraph {plan: $plan, key: 'plan'}) WHERE plan._edges > 0
MATCH (n:Plangraph:Item {plan: $plan, _live: true})-[link:CONTAINS|DEPENDS_ON]-(other)
WITH n, link, other, startNode(link) = n AS isOutgoing
WITH *, CASE WHEN isOutgoing THEN link._source_fields ELSE link._target_fields END AS fields
WHERE fields IS NOT NULL OR n._link_lists <> []
WITH *, coalesce(link._edge_types, link._reversed_edge_types) IS NOT NULL AS isEdge
WHERE CASE WHEN isEdge THEN fields IS NULL AND other._live ELSE fields IS NOT NULL END
WITH n, other, isEdge, CASE
  WHEN NOT isEdge THEN head(fields)
  WHEN link:DEPENDS_ON THEN CASE WHEN isOutgoing THEN 'depends_on' END
  WHEN NOT isOutgoing THEN CASE WHEN n._kind = 'ChangeSpec' AND other._kind = 'Requirement' THEN 'implements' END
  ELSE {
    Capability: 'capabilities', Scenario: 'scenarios', Requirement: 'requirements', Contract: 'contracts',
    Component: 'components', UIComponentContract: 'components', ChangeSpec: 'change_specs', Operation: 'operations',
    InteractionSpec: 'ix', Test: 'test'
  }[other._kind]
END AS field
WHERE other:Plangraph:Item AND (NOT isEdge OR field IN n._link_lists) AND NOT (n._kind = 'InteractionSpec' AND field = 'depends_on')
WITH n, other, isEdge, CASE field WHEN 'test' THEN 'tests' ELSE field END AS field ORDER BY other.id, field
WITH n, collect(other) AS others, collect('`' + field + '` ' + CASE
  WHEN isEdge THEN 'leaves out ' + other.id + ', which an edge links' ELSE 'names ' + other.id + ', which no edge links'
END) AS faults
RETURN n.key AS key, [n] + others AS about,
  'in ' + n.id + ', ' + reduce(text = head(faults), fault IN faults[1..3] | text + '; ' + fault)
    + CASE WHEN size(faults) > 3 THEN '; and ' + (size(faults) - 3) + ' more' ELSE '' END AS message
