// A row is [id, labels].
UNWIND $rows AS row
MATCH (n) WHERE elementId(n) = row[0]
REMOVE n:_PlangraphStaged
SET n:Plangraph:$(row[1])
