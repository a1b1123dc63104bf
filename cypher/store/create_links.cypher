// A row is [source id, kind, target id, properties]. Kinds come from a reader's fixed list.
UNWIND $rows AS row
MATCH (source) WHERE elementId(source) = row[0]
MATCH (target) WHERE elementId(target) = row[2]
CREATE (source)-[link:$(row[1])]->(target)
SET link += row[3]
RETURN count(*) AS links
