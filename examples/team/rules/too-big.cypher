// An open item is estimated at more hours than the team allows.
//
// Severity: warning
// Recommendation: Split it.
MATCH (n:Plangraph:Item {plan: $plan, state: 'open'})
WHERE n.est_h > $most_hours
RETURN n.key AS key, [n] AS about, n.id + ' is estimated at ' + toString(n.est_h) + ' hours' AS message
