// Sets nothing. Returns how many `items` and `links` the plan has, and counts for `When:` lines: `copies` of an id,
// `parents`, `missing` ids, `unreadable` and `unread` parts, items in `waves`, items `with_level`, and `done` and `dead`
// items. The dead were cancelled or deleted.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
WITH plan._link_kinds AS ours
MATCH (n:Plangraph {plan: $plan}) USING INDEX n:Plangraph(plan)
WITH n, [(n)-[link]->(m:Plangraph) WHERE toString(m.plan) = $plan AND type(link) IN ours | type(link)] AS kinds
RETURN count(CASE WHEN n:Item THEN 1 END) AS items, sum(size(kinds)) AS links,
  count(CASE WHEN n:Item THEN 1 END) - count(DISTINCT CASE WHEN n:Item THEN [n._scope, n.id] END) AS copies,
  count(CASE WHEN 'CONTAINS' IN kinds THEN 1 END) AS parents,
  count(CASE WHEN n:Missing THEN 1 END) AS missing,
  count(CASE WHEN n:Unreadable THEN 1 END) AS unreadable,
  count(CASE WHEN n:Unread THEN 1 END) AS unread,
  count(n._wave_number) AS waves,
  count(n._level) AS with_level,
  count(CASE WHEN n.state = 'done' THEN 1 END) AS done,
  count(CASE WHEN n.state = 'dropped' OR n.reason = 'deleted' THEN 1 END) AS dead
