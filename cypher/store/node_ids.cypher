MATCH (n:Plangraph {plan: $plan})
RETURN collect(elementId(n)) AS ids
