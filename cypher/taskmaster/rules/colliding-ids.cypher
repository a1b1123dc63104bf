// Different ids that Task Master would make one. When it saves a file, it cuts ids such as "16-1" or 10.1 down to an
// integer. Of a subtask's "10.1" in quotes, some commands keep the first number and others the last. A subtask's id that
// has no number becomes null.
//
// After that the records share an id, and the links between them are lost.
//
// Severity: warning
// Recommendation: Number these items with plain integers before Task Master next reads the file.
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._copy IS NULL
UNWIND [coalesce(n._truncated_id, n.id), coalesce(n._last_part_id, n._truncated_id, n.id)] AS id
WITH n._scope AS scope, id, collect(DISTINCT n) AS sharers
WHERE size(sharers) > 1 AND any(n IN sharers WHERE n.id <> id)
WITH scope, id, COLLECT { UNWIND sharers AS n RETURN n ORDER BY size(n.id), n.key } AS sharers
RETURN [scope, id] AS key, sharers AS about,
  'Task Master would read ' + reduce(text = head(sharers).id, n IN sharers[1..8] | text + ', ' + n.id)
    + CASE WHEN size(sharers) > 8 THEN ', …' ELSE '' END + ' as the one id ' + id AS message
