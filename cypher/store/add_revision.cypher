// The change set is a node of its own, so that looking at a revision stays cheap.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
CREATE (plan)-[:HAS_REVISION]->(revision:Plangraph:Revision $revision)
CREATE (revision)-[:HAS_CHANGES]->(:Plangraph:ChangeSet {plan: $plan, key: 'changes:' + $revision.number, json: $changes})
SET revision.plan = $plan, revision.key = 'revision:' + $revision.number, revision.imported_at = datetime({timezone: 'Z'})
