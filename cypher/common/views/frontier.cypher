// The frontier.
//
// The work that can start now, then the parents it belongs to, then the work that comes next. Last is what its tracker
// does not offer.
//
// Parameters: limit=150
// Empty: Nothing can start now
// Needs: timeline
MATCH (node:Plangraph:Item {plan: $plan}) WHERE node._wave <= 2 AND node._parked IS NULL AND node._elsewhere IS NULL
  AND (node._last_wave IS NOT NULL OR EXISTS { (node)-[:CONTAINS]->(child) WHERE child._wave <= 2 })
RETURN node
ORDER BY coalesce(node._left_out, '') = 'other-status', node._wave, EXISTS { (node)-[:CONTAINS]->({state: 'open'}) }, node.file, node.line, node.key
LIMIT $limit
