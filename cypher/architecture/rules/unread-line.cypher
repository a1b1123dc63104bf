// Something looks like a policy's row, a declared graph or an ADR, but does not stand where this format reads one.
//
// It is not in the graph. One finding counts all such lines of a kind in a file.
//
// Severity: info, or error for an accepted ADR that declares a violation and names no successor
// Recommendation: If it is meant to count, write it in the format's usual way.
// Needs: census, architecture_inputs
// When: unread
MATCH (plan:Plangraph {plan: $plan, key: 'plan', _preconditions_met: true})
MATCH (line:Plangraph:Unread {plan: $plan}) WHERE line.kind = 'line'
WITH line, line._standing = 'accepted' AND line._has_violation AND NOT line._has_successor AS hidesViolation
RETURN [line._place, line.text] AS key, [line] AS about, [] AS items, line._count AS extent,
  CASE WHEN hidesViolation THEN 'error' ELSE 'info' END AS severity,
  line.text + ' was not read' + CASE
    WHEN hidesViolation THEN ', though it is accepted and declares a violation'
    WHEN line._count > 1 THEN ' (the first of ' + line._count + ')'
    ELSE ''
  END AS message,
  {explanation: {
    why: 'Its author may believe that it counts.', impact: 'The verdict was reached without it.',
    confidence: 1.0, evidence: [line.file + ':' + line.line]
  }} AS details
