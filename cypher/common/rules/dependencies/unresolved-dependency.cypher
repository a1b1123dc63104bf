// An item waits for an id that the plan does not have.
//
// Tools either block the item forever or start it too early. The usual causes are a typo and an item that was
// deleted without its links.
//
// Severity: error, or warning when the waiting item is finished
// Needs: census
// When: missing
MATCH (waiter:Plangraph:Item)-[link:DEPENDS_ON]->(missing:Plangraph:Missing {plan: $plan, reason: 'unknown'})
WHERE waiter.plan = missing.plan
WITH waiter, missing, link ORDER BY link.file, link.line
WITH waiter, missing, head(collect(link)) AS link, nullIf(missing._near_id, waiter.id) AS meant
RETURN [waiter.key, missing.key] AS key, [waiter, missing] AS about, link.file AS file, link.line AS line,
  CASE WHEN waiter.state IN ['done', 'dropped'] THEN 'warning' ELSE 'error' END AS severity,
  waiter.id + ' waits for ' + missing.id + ', which is not in the plan'
    + coalesce('; did you mean ' + meant + '?', '') AS message,
  coalesce('Change the dependency to ' + meant + ', or add the missing item.',
    'Add the missing item, or remove the dependency.') AS recommendation,
  {remedy: [{action: 'unlink', scope: waiter._scope, ids: [waiter.id, coalesce(link._via, missing.id)]}]
    + [near IN [meant] WHERE near IS NOT NULL | {action: 'link', scope: waiter._scope, ids: [waiter.id, near]}]} AS details
