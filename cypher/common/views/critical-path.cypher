// The critical path.
//
// The longest chain of open work that can finish, with the parents through which it runs.
//
// Parameters: limit=150
// Empty: No open work can be ordered
// Needs: critical_path
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._critical IS NOT NULL
WITH n ORDER BY n._critical DESC
WITH collect(n) AS path, sum(n._hours) AS hours
UNWIND range(0, size(path) - 1) AS place
WITH path, hours, path[place] AS n, path[place - 1..place] + path[place + 1..place + 2] AS beside
WITH path, hours, n, any(m IN beside WHERE NOT EXISTS { (n)-[:FOLLOWS]-(m) } AND NOT EXISTS { (n)-[:FOLLOWS]-(:Barrier)-[:FOLLOWS]-(m) }) AS has_gap
UNWIND [n] + COLLECT {
  MATCH (n)<-[:CONTAINS]-(parent:Item {state: 'open'})
  WHERE parent.plan = n.plan AND (EXISTS { (parent)-[:DEPENDS_ON]-() } OR (has_gap AND EXISTS { (parent)-[:FOLLOWS]-() }))
  RETURN parent ORDER BY parent.key
} AS node
RETURN DISTINCT node, CASE
  WHEN size(path) = 1 AND node = head(path) THEN 'The whole path is this item'
  WHEN node = head(path) THEN 'Start of a path of ' + size(path) + ' items'
  WHEN node = last(path) THEN 'End of the path' + CASE WHEN hours > 0 THEN ', after ' + toInteger(ceil(hours)) + ' h' ELSE '' END
END AS remark
LIMIT $limit
