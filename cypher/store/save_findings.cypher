// A finding keeps its node, and gains this revision. With no subject, it is about the plan.
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
UNWIND $rows AS row
MERGE (finding:Plangraph {plan: $plan, key: 'finding:' + row.properties.id})
SET finding:Finding, finding += row.properties, finding.resolved_in = null,
  finding.revisions = [number IN coalesce(finding.revisions, []) WHERE number <> $revision] + $revision
WITH finding, CASE WHEN row.about = [] THEN [elementId(plan)] ELSE row.about END AS subjects
CALL (finding) {
  MATCH (finding)-[old:ABOUT]->(:Plangraph)
  DELETE old
}
UNWIND subjects AS id
MATCH (subject:Plangraph) WHERE elementId(subject) = id
CREATE (finding)-[:ABOUT]->(subject)
