// A row is [labels, properties]. Labels come from a reader's fixed list, never from a plan's text.
UNWIND $rows AS row
CREATE (n:Plangraph:$(row[0]))
SET n += row[1]
RETURN collect([row[1].key, elementId(n)]) AS ids
