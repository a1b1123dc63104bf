// The frontier.
//
// The nodes that have to be worked on next, as `proofs` lists them, each with what it lacks.
//
// Parameters: limit=150
// Empty: No node lacks anything
// Room: 9
// Needs: recursive_status
MATCH (node:Plangraph:Item {plan: $plan}) WHERE node._gaps IS NOT NULL
RETURN node, reduce(text = head(node._gaps), gap IN CASE WHEN node._skeleton THEN [] ELSE tail(node._gaps) END |
  text + ', ' + CASE WHEN gap STARTS WITH 'lacks ' AND text STARTS WITH 'lacks ' THEN substring(gap, 6) ELSE gap END) AS remark
ORDER BY node._tier, node.id
LIMIT $limit
