// Sets nothing. Returns how many `items` and `links` the plan has, and counts for `When:` lines: `copies` of an id,
// `parents`, `missing` ids, `unreadable` and `unread` parts, items in `waves`, items `_with_level` and
// `_without_level`, and `done` and `dead` items. The dead were cancelled or deleted. `_many_without_level` is true or false.
//
// Reading properties is what takes the time, so each is read as seldom as possible. `$as_imported` says that nobody has
// changed the graph since its import, which counted the links.
MATCH (n:Plangraph {plan: $plan}) USING INDEX n:Plangraph(plan)
WITH n, n.state AS state
WITH count(CASE WHEN n:Item THEN 1 END) AS items, count(DISTINCT CASE WHEN n:Item THEN n.id END) AS ids,
  count(CASE WHEN EXISTS { (n)-[:CONTAINS]->() } THEN 1 END) AS parents,
  count(CASE WHEN n:Missing THEN 1 END) AS missing,
  count(CASE WHEN n:Unreadable THEN 1 END) AS unreadable,
  count(CASE WHEN n:Unread THEN 1 END) AS unread,
  count(n._wave_number) AS waves,
  count(CASE WHEN n:Item THEN n._level END) AS _with_level,
  count(CASE WHEN state = 'done' THEN 1 END) AS done,
  count(CASE WHEN state = 'dropped' OR (n:Missing AND n.reason = 'deleted') THEN 1 END) AS dead
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
RETURN items, parents, missing, unreadable, unread, waves, done, dead, _with_level, items - _with_level AS _without_level,
  items - _with_level > 2000 AS _many_without_level,
  CASE WHEN $as_imported THEN plan._links ELSE COUNT {
    MATCH (n:Plangraph {plan: $plan})-[link]->(m:Plangraph) USING INDEX n:Plangraph(plan)
    WHERE type(link) IN plan._link_kinds AND toString(m.plan) = $plan
  } END AS links,
  CASE WHEN ids = items THEN 0 ELSE items - COUNT {
    MATCH (n:Plangraph:Item {plan: $plan}) RETURN DISTINCT n._scope, n.id
  } END AS copies
