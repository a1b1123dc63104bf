// A node lacks a child that the expansion table requires of it.
//
// The plan stops here. What the missing child would need in turn is not reported. A Retired or Deferred child does not
// count. Where the message offers a name in lower case, a field of that name will do.
//
// Severity: error
// Recommendation: Add the children and link them to the node. `plangraph expand` proposes them.
// Needs: recursive_expansion
// When: missing_children
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._missing_children IS NOT NULL AND n._skeleton IS NULL
RETURN n.key AS key, [n] AS about, {missing: n._missing_children} AS details,
  n.id + ' has no ' + substring(reduce(text = '', need IN n._missing_children | text + '; no ' + replace(need, '|', ' or ')), 5)
    AS message
