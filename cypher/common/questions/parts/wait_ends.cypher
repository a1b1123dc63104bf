// The keys of the items in which a wait ends, those with the most links first.
//
// Needs: wait_ends
MATCH (n:Plangraph {plan: $plan}) WHERE n._wait_end IS NOT NULL AND n:Item|Missing
WITH n ORDER BY COUNT { (n)<-[:DEPENDS_ON]-() } DESC, n.file, n.line, size(n.id), n.key
RETURN collect(n.key) AS keys
