// Several records have one id.
//
// A link to that id can mean any of them, and most tools silently keep one and lose the others. plangraph keeps
// every copy, and the links belong to the first.
//
// Severity: error
// Needs: census
// When: copies
MATCH (n:Plangraph:Item {plan: $plan})
WITH n._scope AS scope, n.id AS id, collect(n) AS copies WHERE size(copies) > 1
WITH scope, id, COLLECT { UNWIND copies AS n RETURN n ORDER BY coalesce(n._copy, 1), n.key } AS copies
WITH *, head(copies) AS first, copies[1] AS second
WITH *, any(n IN copies WHERE n.record <> first.record) AS differ, COLLECT {
  UNWIND copies AS n
  UNWIND keys(n) AS field
  WITH DISTINCT field
  WHERE NOT field IN ['key', 'file', 'line', 'record'] AND NOT field STARTS WITH '_'
    AND (field <> 'state' OR all(m IN copies WHERE m.status = first.status))
    AND any(m IN copies WHERE NOT coalesce(m[field] = first[field], m[field] IS NULL AND first[field] IS NULL))
  RETURN field ORDER BY field <> 'status', field LIMIT 5
} AS fields, [n IN copies[..6] |
  coalesce(CASE WHEN all(m IN copies WHERE m.file = n.file) THEN 'line ' ELSE n.file + ':' END + n.line, 'no file')
] + CASE WHEN size(copies) > 6 THEN ['…'] ELSE [] END AS places
RETURN [scope, id] AS key, copies AS about, [id] AS items, second.file AS file, second.line AS line,
  size(copies) AS extent,
  id + ' is the id of ' + size(copies) + ' records ('
    + reduce(text = head(places), place IN tail(places) | text + ', ' + place) + '), which '
    + CASE
      WHEN fields <> [] THEN 'differ in ' + reduce(text = head(fields), field IN tail(fields) | text + ', ' + field)
      WHEN differ THEN 'differ'
      ELSE 'are identical'
    END AS message,
  CASE WHEN differ OR fields <> [] THEN 'Merge the records, or give each an id of its own.'
    ELSE 'Delete the extra copies.' END AS recommendation
