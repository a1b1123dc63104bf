// A key or a link's type is nearly one of the format's, such as `dependsOn` for `dependencies`, or is in the wrong place.
// A key counts when it holds items, or links that the plan does not have otherwise.
//
// The tool that owns the file ignores it, so those links order nothing, and no other rule can see them.
//
// Severity: error, or warning for the type of a link between finished items
// Needs: census
// When: unread
MATCH (slip:Plangraph:Unread {plan: $plan}) WHERE slip._spelling IS NOT NULL
WITH slip, "'" + slip._spelling + "'" AS spelling,
  [key IN slip._about | head(COLLECT { MATCH (n:Plangraph {plan: $plan, key: key}) RETURN n })] AS about
RETURN [coalesce(slip._about[0], slip._holder) + coalesce(slip._about[1], ''), slip.text] AS key, about,
  slip.file AS file, slip.line AS line, slip._hidden AS extent,
  CASE WHEN slip.kind = 'type' AND all(n IN about WHERE n.state <> 'open') THEN 'warning' ELSE 'error' END AS severity,
  slip._holder + ' has the ' + slip.kind + " '" + slip.text + "', which " + CASE
    WHEN slip._is_misplaced THEN 'is not read there'
    ELSE 'is not read: this format has ' + spelling
  END AS message,
  CASE
    WHEN slip._is_misplaced THEN 'Move ' + spelling + ' to the record that it belongs on.'
    WHEN slip.kind = 'type' THEN 'Give the link the type ' + spelling + ', or remove it.'
    WHEN slip._meaning = 'blocks' THEN 'Write each link under ' + spelling + ' of the item that waits.'
    ELSE 'Write it under ' + spelling + '.'
  END AS recommendation
