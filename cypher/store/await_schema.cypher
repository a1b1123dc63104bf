// An index is built in the background. A query that is compiled before it is ready would not use it.
// Neo4j's planner takes an index that was built empty as free to scan, even once for each row, until it is sampled again.
UNWIND ['plangraph_key', 'plangraph_plan'] AS index
CALL db.awaitIndex(index, 300)
CALL db.resampleIndex(index)
RETURN count(*) AS ready
