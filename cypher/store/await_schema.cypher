// An index is built in the background. A query that is compiled before it is ready would not use it.
UNWIND ['plangraph_key', 'plangraph_plan'] AS index
CALL db.awaitIndex(index, 300)
RETURN count(*) AS ready
