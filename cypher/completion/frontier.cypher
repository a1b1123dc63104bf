// The nodes that have to be worked on next, from the top of the hierarchy down.
//
// Needs: recursive_status
WITH ['Intent', 'Capability', 'Scenario', 'Requirement', 'Contract', 'Component', 'Operation', 'ChangeSpec', 'InteractionSpec']
  AS tiers
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._gaps IS NOT NULL
RETURN n.id AS id, n.type AS type, CASE WHEN n._skeleton THEN n._gaps[..1] ELSE n._gaps END AS reasons
ORDER BY head([tier IN range(0, size(tiers) - 1) WHERE tiers[tier] = n._kind]), n.id
