// The links between items, present or missing. What they say about resources stands in their records.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (source:Plangraph {plan: $plan})-[link]->(target:Plangraph)
WHERE toString(target.plan) = $plan AND type(link) IN plan._link_kinds AND (source:Item OR source:Missing) AND (target:Item OR target:Missing)
WITH * ORDER BY link.file, link.line, size(source.id), source.key, size(target.id), target.key, type(link), link.type
RETURN source {.id, ._scope} AS source, type(link) AS kind, target {.id, ._scope} AS target,
  link.type AS type, link._record AS record
