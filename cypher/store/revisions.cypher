// Every revision of a plan, oldest first.
MATCH (:Plangraph {plan: $plan, key: 'plan'})-[:HAS_REVISION]->(revision:Plangraph:Revision)
RETURN revision {.*, imported_at: toString(revision.imported_at)} AS revision
ORDER BY revision.number
