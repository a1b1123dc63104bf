// No Intent leads to this node. It is reported once, at the top of the branch that is cut off.
//
// Nothing asks for this work, or its parent was deleted. The design system, policies, exclusions, templates, questions,
// risks and decisions may stand alone.
//
// Severity: warning
// Recommendation: Link it to its parent, or retire it.
// Needs: recursive_branches
// When: cut_off

// `_branch` is '' on what an Intent or the design system reaches, and else the key of the top of the node's branch.
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._branch <> ''
WITH n._branch AS key, count(n) - 1 AS below, count(CASE WHEN n._live THEN 1 END) AS live WHERE live > 0
MATCH (top:Plangraph {plan: $plan, key: key})
RETURN key, [top] AS about, below + 1 AS extent,
  top.id + ' is cut off from every Intent'
  + CASE below WHEN 0 THEN '' WHEN 1 THEN ', with 1 node below it' ELSE ', with ' + below + ' nodes below it' END AS message
