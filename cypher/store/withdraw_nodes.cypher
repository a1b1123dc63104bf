// Take nodes out of their plan, to be deleted later. Their links to each other can wait with them.
UNWIND $rows AS id
MATCH (n) WHERE elementId(n) = id
REMOVE n:$(labels(n))
SET n:_PlangraphStaged
