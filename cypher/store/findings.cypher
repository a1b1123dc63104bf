MATCH (finding:Plangraph:Finding {plan: $plan})
WHERE finding.status IN $statuses
RETURN properties(finding) AS finding
