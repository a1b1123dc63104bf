// Sets nothing. Returns how many `items` and `links` the plan has, and counts for `When:` lines: `copies` of an id,
// `parents`, `missing` ids, `unreadable` and `unread` parts, items in `waves`, items `with_level` and
// `without_level`, and `done` and `dead` items. The dead were cancelled or deleted.
//
// Reading properties is what takes the time, so each is read as seldom as possible.
MATCH (n:Plangraph {plan: $plan}) USING INDEX n:Plangraph(plan)
WITH n, n.state AS state
WITH count(CASE WHEN n:Item THEN 1 END) AS items, count(DISTINCT CASE WHEN n:Item THEN n.id END) AS ids,
  count(CASE WHEN EXISTS { (n)-[:CONTAINS]->() } THEN 1 END) AS parents,
  count(CASE WHEN n:Missing THEN 1 END) AS missing,
  count(CASE WHEN n:Unreadable THEN 1 END) AS unreadable,
  count(CASE WHEN n:Unread THEN 1 END) AS unread,
  count(n._wave_number) AS waves,
  count(CASE WHEN n:Item THEN n._level END) AS with_level,
  count(CASE WHEN state = 'done' THEN 1 END) AS done,
  count(CASE WHEN state = 'dropped' OR (n:Missing AND n.reason = 'deleted') THEN 1 END) AS dead
CALL () {
  MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
  WITH plan._link_kinds AS ours
  MATCH (n:Plangraph {plan: $plan}) USING INDEX n:Plangraph(plan)
  MATCH (n)-[link]->(m:Plangraph) WHERE type(link) IN ours
  WITH m, count(*) AS links WHERE toString(m.plan) = $plan
  RETURN sum(links) AS links
}
RETURN items, links, parents, missing, unreadable, unread, waves, done, dead,
  with_level, items - with_level AS without_level,
  CASE WHEN ids < items THEN items - COUNT { MATCH (n:Plangraph:Item {plan: $plan}) RETURN DISTINCT n._scope, n.id }
    ELSE 0 END AS copies
