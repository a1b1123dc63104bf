// What a user attached to the nodes stays; only the links to them go.
UNWIND $rows AS id
MATCH (n) WHERE elementId(n) = id
DETACH DELETE n
