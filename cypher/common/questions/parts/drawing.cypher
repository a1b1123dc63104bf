// The nodes with these keys, in that order, each with its worst open finding and its links to the others.
//
// Implied order through a barrier is drawn only to a few items, since two large groups would make a tangle.
//
// Needs: branches
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
UNWIND range(0, size($keys) - 1) AS place
MATCH (n:Plangraph {plan: $plan, key: $keys[place]})
WITH plan, place, n, [(n)<-[:ABOUT]-(finding:Finding {status: 'open'}) | finding.severity] AS severities
RETURN n.key AS key, coalesce(n.id, n.file, n.key) AS id, coalesce(n.title, n.cause, '') AS title,
  CASE WHEN n:Item THEN n.state WHEN n:Missing THEN 'missing' ELSE 'resource' END AS state,
  head([severity IN ['error', 'warning'] WHERE severity IN severities]) AS severity,
  CASE n._left_out WHEN 'not-work' THEN 'not_work' ELSE n._stage END AS standing, n._done_below AS done, n._work_below AS work,
  COLLECT {
    MATCH (n)-[link]->(m:Plangraph) WHERE toString(m.plan) = $plan AND type(link) IN plan._link_kinds + 'FOLLOWS' AND m.key IN $keys
    WITH DISTINCT m.key AS to, type(link) AS kind,
      CASE WHEN link:RELATES_TO THEN link.type ELSE toLower(type(link)) END AS type,
      link:DEPENDS_ON AND coalesce(n._loop = m._loop, false) AS in_cycle
    RETURN {to: to, kind: kind, type: type, in_cycle: in_cycle} ORDER BY to, kind, type
  } + COLLECT {
    MATCH (n)-[:FOLLOWS]->(barrier:Barrier)
    WITH [(barrier)-[:FOLLOWS]->(m) WHERE m.key IN $keys | m.key] AS earlier WHERE size(earlier) <= 3
    UNWIND earlier AS to
    RETURN {to: to, kind: 'FOLLOWS', type: 'follows', in_cycle: false} ORDER BY to
  } AS links
ORDER BY place
