// Delete the links between withdrawn nodes and all others.
MATCH (:_PlangraphStaged {plan: $plan})-[link]-(other) WHERE NOT other:_PlangraphStaged
DELETE link
