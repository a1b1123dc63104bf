// The name of every plan.
MATCH (plan:Plangraph:Plan)
RETURN plan.name AS name
ORDER BY name
