// The findings of these rules that differ between two revisions. An empty version is a finding that is absent.
MATCH (finding:Plangraph {plan: $plan}) USING INDEX finding:Plangraph(plan, key)
WHERE finding.key STARTS WITH 'finding:' AND finding.rule IN $rules
WITH finding, [revision IN [$old, $new] |
  coalesce(last(finding._versions[..size([number IN finding._since WHERE number <= revision])]), '')] AS versions
WHERE versions[0] <> versions[1]
RETURN finding.id AS id, finding.rule AS rule, versions[0] AS before, versions[1] AS after
