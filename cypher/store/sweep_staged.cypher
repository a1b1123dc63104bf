// Delete some of the nodes that were withdrawn, or that a killed command had staged.
MATCH (n:_PlangraphStaged {plan: $plan})
WITH n LIMIT $count
DETACH DELETE n
RETURN count(*) AS deleted
