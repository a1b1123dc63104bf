UNWIND $rows AS id
MATCH ()-[link]->() WHERE elementId(link) = id
DELETE link
