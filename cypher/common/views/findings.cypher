// Open findings with their items.
//
// Errors come first, and the rules take turns. `finding` chooses one by the start of its id, or all those of one rule.
//
// Parameters: finding=null, limit=150
// Empty: No open findings
WITH $finding AS wanted
MATCH (finding:Plangraph:Finding {plan: $plan, status: 'open'})
WHERE wanted IS NULL OR finding.rule = wanted OR finding.id STARTS WITH wanted
WITH finding ORDER BY finding.file, finding.line, finding.id
WITH finding.severity AS severity, finding.rule AS rule, collect(finding) AS alike
UNWIND range(0, size(alike) - 1) AS turn
WITH DISTINCT severity, rule, turn, alike[turn] AS finding ORDER BY {error: 0, warning: 1, info: 2}[severity], turn, rule
UNWIND [finding] + COLLECT {
  MATCH (finding)-[:ABOUT]->(n:Plangraph) WHERE NOT n:Plan RETURN n ORDER BY n._loop_distance, n.file, n.line, n.key
} AS node
RETURN DISTINCT node
LIMIT $limit
