// What steps have set goes, but for `_level`. Most edits leave that right, and stale_levels.cypher sees where one does not.
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row.id
WITH n, row, n._level AS level
REMOVE n:$(row.surplus)
SET n:$(row.labels), n = row.properties, n._level = level
