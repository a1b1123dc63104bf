// A row is [id, properties].
UNWIND $rows AS row
MATCH ()-[link]->() WHERE elementId(link) = row[0]
SET link = row[1]
