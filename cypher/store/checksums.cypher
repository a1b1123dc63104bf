// All that is needed to compare a graph that nobody has touched since its import.
MATCH (n:Plangraph {plan: $plan}) WHERE n._checksum IS NOT NULL
RETURN collect([elementId(n), n.key, n._checksum, n._digest, n.line]) AS nodes
