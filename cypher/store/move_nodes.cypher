// A row is [id, line].
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0]
SET n.line = row[1]
