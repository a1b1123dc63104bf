// A field, a top-level key or an edge's type that is nearly one of plangraph's, such as `depnds_on`, or that is in the
// wrong place, such as `depends_on` inside another field.
//
// It would be kept as plain data, so the links that it was meant to make would be hidden from every other check.
//
// Severity: error
CALL () {
  // Keys and types that hide links or items.
  MATCH (slip:Plangraph:Unread {plan: $plan}) WHERE slip._spelling IS NOT NULL
  RETURN [key IN slip._about | head(COLLECT { MATCH (n:Plangraph {plan: $plan, key: key}) RETURN n })] AS about,
    slip {.file, .line} AS place, coalesce(slip._about[0], '') + coalesce(slip._about[1], '') AS subject,
    slip.text AS written, slip._holder + ' has the ' + slip.kind AS what, slip._spelling AS right,
    coalesce(slip._is_misplaced, false) AS is_misplaced, slip._hidden AS hidden, 0 AS rank
  UNION ALL
  // These words count even when they hold nothing, and in an export.
  WITH ['dependson', 'dependencies', 'dependency', 'depends', 'deps', 'blockedby', 'prerequisites'] AS waiting
  CALL (waiting) {
    MATCH (n:Plangraph:Item {plan: $plan})
    UNWIND n._keys AS written
    RETURN [n] AS about, n {.file, .line} AS place, n.key AS subject, written, n.id + ' has the field' AS what,
      [['depends_on', waiting], ['parent', ['parent', 'parents', 'parentid']]] AS spellings
    UNION ALL
    MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
    UNWIND [key IN plan._keys WHERE key <> 'edges'] AS written
    RETURN [] AS about, {file: plan._file, line: 1} AS place, '' AS subject, written, 'the plan has the key' AS what,
      [['edges', ['edges', 'edge', 'links'] + waiting]] AS spellings
    UNION ALL
    MATCH (n:Plangraph {plan: $plan})-[link:RELATES_TO]->(m) WHERE link.line IS NOT NULL AND link._renamed IS NULL
    RETURN [n, m] AS about, link {.file, .line} AS place, n.key + m.key AS subject, link.type AS written,
      'the edge from ' + n.id + ' to ' + m.id + ' has the type' AS what,
      [['depends_on', waiting], ['contains', ['contain']]] AS spellings
  }
  WITH *, replace(replace(replace(toLower(written), '_', ''), '-', ''), ' ', '') AS word
  UNWIND spellings AS spelling
  // A long name also matches with one or two neighbouring letters wrong.
  WITH * WHERE word IN spelling[1] OR any(name IN spelling[1] WHERE name IN ['dependson', 'dependencies']
    AND abs(size(word) - size(name)) <= 1
    AND any(i IN range(0, size(name) - 2) WHERE word STARTS WITH left(name, i) AND word ENDS WITH substring(name, i + 2)))
  RETURN about, place, subject, written, what, spelling[0] AS right, false AS is_misplaced, [] AS hidden, 1 AS rank
}
WITH * ORDER BY rank
WITH [subject, written] AS key, head(collect({about: about, place: place, right: "'" + right + "'",
  is_misplaced: is_misplaced, hidden: hidden, text: what + " '" + written + "', which "})) AS slip
RETURN key, slip.about AS about, slip.place.file AS file, slip.place.line AS line, slip.hidden AS extent,
  slip.text + CASE WHEN slip.is_misplaced THEN 'is not read there' ELSE 'plangraph spells ' + slip.right END AS message,
  CASE WHEN slip.is_misplaced AND slip.right = "'edges'" THEN "Move 'edges' to the top level of the file."
    WHEN slip.is_misplaced THEN 'Move ' + slip.right + ' to the record that it belongs on.'
    ELSE 'Rename it to ' + slip.right + '.' END AS recommendation
