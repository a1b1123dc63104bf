// A row is [source id, kind, target id, type, file, line, facts]. Kinds come from a reader's fixed list.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[2]
CREATE (source)-[link:$(row[1]) {type: row[3], file: row[4], line: row[5]}]->(target)
WITH link, row[6] AS facts WHERE facts IS NOT NULL
SET link += facts
RETURN count(*) AS with_facts
