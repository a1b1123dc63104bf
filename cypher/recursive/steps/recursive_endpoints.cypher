// Match what each written Contract offers with InteractionSpecs.
//
// `_offered`: its endpoints or its events, as written. `_served`: those with an InteractionSpec. `_served_soundly`: those
// with a sound one. Returns `unserved`: the number of Contracts that offer more than is served.
//
// Needs: recursive_expansion
MATCH (n:Plangraph:Item {plan: $plan, _kind: 'Contract'})
SET n._offered = CASE WHEN n._live AND n._skeleton IS NULL THEN coalesce(n._endpoints,
    CASE WHEN size(n._events) > 1 THEN n._events WHEN n._events IS NOT NULL THEN [coalesce(head(n._events), 'its event')] END) END,
  n._served = [], n._served_soundly = [];

// An InteractionSpec serves the endpoint that it names.
MATCH (n:Plangraph:Item {plan: $plan, _live: true}) WHERE n._offered IS NOT NULL OR n._serves IS NOT NULL
UNWIND range(0, size(coalesce(n._endpoint_names, n._serves, [])) - 1) AS index
WITH coalesce(n._endpoint_names, n._serves)[index] AS name, count(n._serves) AS serving,
  count(CASE WHEN n._sound THEN n._serves END) AS sound,
  collect(CASE WHEN n._offered IS NOT NULL THEN [n, n._offered[index]] END) AS offers
WHERE serving > 0
UNWIND offers AS offer
WITH offer[0] AS n, offer[1] AS endpoint, sound ORDER BY endpoint
WITH n, collect(endpoint) AS served, collect(CASE WHEN sound > 0 THEN endpoint END) AS soundly
SET n._served = served, n._served_soundly = soundly;

// Operations with names of their own, such as `renew`, serve the other endpoints if there are enough of them. A client
// or a worker only calls an API. An event is served by what depends on its Contract and, if that has several, mentions it.
MATCH (n:Plangraph:Item {plan: $plan, _kind: 'Contract'}) WHERE size(n._offered) > size(n._served_soundly)
WITH n, n._served AS named, [name IN n._offered WHERE NOT name IN n._served] AS others, COLLECT {
  MATCH (n)<-[:DEPENDS_ON]-(ix {_kind: 'InteractionSpec', _live: true})
  WHERE n._endpoints IS NULL OR (none(name IN ix._serves WHERE name CONTAINS ' /' OR name IN n._endpoint_names)
    AND NOT coalesce(ix._lane, '') IN [lane IN $ui_expansion.backend_lanes | toLower(lane)] + 'client')
  RETURN ix
} AS users
WITH n, [some IN [users, [ix IN users WHERE ix._sound]] | CASE
  WHEN n._endpoints IS NULL
    THEN [name IN others WHERE any(ix IN some WHERE size(n._offered) = 1 OR toLower(ix.record) CONTAINS toLower(name))]
  WHEN COUNT { UNWIND some AS ix RETURN DISTINCT ix._call } >= size(others) THEN others
  ELSE []
END] AS more
SET n._served = n._served + more[0], n._served_soundly = n._served_soundly + more[1]
RETURN count(CASE WHEN size(n._offered) > size(n._served) THEN 1 END) AS unserved
