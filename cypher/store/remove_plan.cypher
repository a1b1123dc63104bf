// What a user attached to the plan's nodes stays; only the links to them go.
MATCH (n:Plangraph {plan: $plan})
DETACH DELETE n
