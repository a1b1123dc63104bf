// Resolve what the rules that ran no longer find, and count what is open.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'}), (revision:Plangraph {plan: $plan, key: 'revision:' + $revision})
CALL () {
  MATCH (finding:Plangraph {plan: $plan}) USING INDEX finding:Plangraph(plan, key)
  WHERE finding.key STARTS WITH 'finding:' AND finding.status <> 'resolved'
  FOREACH (_ IN CASE WHEN finding.rule IN $rules AND NOT finding.id IN $ids THEN [1] END |
    SET finding.status = 'resolved', finding.resolved_in = $revision)
  RETURN collect(CASE finding.status WHEN 'open' THEN finding.severity END) AS severities
}
SET plan.checked_revision = $revision,
  revision.error = size([severity IN severities WHERE severity = 'error']),
  revision.warning = size([severity IN severities WHERE severity = 'warning']),
  revision.info = size([severity IN severities WHERE severity = 'info'])
