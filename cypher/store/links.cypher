// The links of a plan. A link of another type, or to a node outside the plan, is a user's own.
MATCH (source:Plangraph {plan: $plan})-[link]->(target:Plangraph)
USING INDEX source:Plangraph(plan)
WHERE type(link) IN $kinds AND toString(target.plan) = $plan
RETURN elementId(link), source.key, type(link), target.key, properties(link)
