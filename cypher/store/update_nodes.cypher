UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row.id
REMOVE n:$(row.surplus)
SET n:$(row.labels), n = row.properties
