// Set `_why_start` and `_why_finish` to number the starts and finishes on the way from $item back to what blocks it.
// If the walk returns to one of them, `_why_again` is that one's number. timeline.cypher says what waits for what.
//
// Where there are several blockers, the walk takes the lowest rank: 0, a member of the same cycle; 1, of the same
// deadlock; 2, a missing or cancelled item; 3, anything else that never finishes; 4, work in another project, or a parked
// item; 5, an open question; 6, the longest chain of open work. An item's start comes before its children, unless only
// they never finish.
//
// Needs: timeline, loop_distances, deadlocks
MATCH (n:Plangraph {plan: $plan}) WHERE n._why_start IS NOT NULL OR n._why_finish IS NOT NULL
REMOVE n._why_start, n._why_finish, n._why_again;

MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (n:Plangraph {plan: $plan}) WHERE n:Item|Missing AND $item IN [n.key, n.id] AND n._copy IS NULL
WITH plan, n ORDER BY n:Item DESC, n.key LIMIT 1
SET plan._at = [elementId(n), 'finish']
WITH plan, 2 * COUNT { (m:Plangraph {plan: $plan}) WHERE m.state = 'open' OR m:Barrier } AS events
UNWIND range(0, events, 32) AS first
WITH * ORDER BY first
CALL (plan, first) {
  WITH first WHERE plan._at IS NOT NULL
  UNWIND range(first, first + 31) AS number
  WITH * ORDER BY number
  CALL (plan, number) {
    WITH plan._at AS at WHERE at IS NOT NULL
    MATCH (n) WHERE elementId(n) = at[0]
    WITH n, at[1] AS event, CASE at[1] WHEN 'start' THEN n._why_start ELSE n._why_finish END AS seen
    WITH n, event, seen, head(COLLECT {
      UNWIND CASE
        WHEN seen IS NOT NULL OR (n._open IS NULL AND NOT n:Barrier) THEN []
        WHEN event = 'finish' AND n._parked AND n._wave IS NOT NULL THEN []
        // A question about its own parent can be answered before that starts.
        WHEN event = 'finish' AND n._left_out = 'not-work' AND EXISTS { (n)-[:BLOCKS]->()-[:CONTAINS]->(n) } THEN []
        WHEN event = 'finish' THEN [[n, 'start', 'own']] + [(n)-[:CONTAINS]->(m {_holds_parent: true}) | [m, 'finish', 'tree']]
        ELSE [(n)-[:DEPENDS_ON]->(m) WHERE m:Missing OR m._open OR m.state = 'dropped' | [m, 'finish', 'link']]
          + [(n)<-[:BLOCKS]-(m {_open: true}) | [m, 'finish', 'link']]
          + [(n)-[:FOLLOWS]->(m) WHERE m._open OR m:Barrier | [m, 'finish', 'link']]
          + [(n)<-[:CONTAINS]-(m {_passes_down: true}) | [m, 'start', 'tree']]
      END AS option
      WITH option[0] AS m, option[1] AS earlier, option[2] AS by
      WITH m, earlier, by, CASE earlier WHEN 'start' THEN m._wave - 1 ELSE m._last_wave END AS waves
      WHERE m.plan = $plan AND coalesce(waves > 0, true)
      WITH m, earlier, waves, CASE
        WHEN by = 'own' THEN CASE WHEN waves IS NULL THEN -1 ELSE 4 END
        WHEN waves IS NOT NULL THEN CASE WHEN m:OpenQuestion OR m.type = 'OpenQuestion' THEN 5 ELSE 6 END
        WHEN m:Missing OR m.state = 'dropped' THEN CASE m.reason WHEN 'external' THEN 4 ELSE 2 END
        WHEN CASE by WHEN 'link' THEN m._loop = n._loop ELSE m._hierarchy_loop = n._hierarchy_loop END THEN 0
        WHEN $inherits AND any(deadlock IN m._deadlocks WHERE deadlock IN n._deadlocks) THEN 1
        WHEN m._parked AND m._wave IS NOT NULL THEN 4
        ELSE 3
      END AS rank
      RETURN [elementId(m), earlier] ORDER BY rank, waves DESC, m._loop_distance, size(m.id), m.key LIMIT 1
    }) AS next
    SET n += CASE
      WHEN seen IS NOT NULL THEN {_why_again: seen}
      WHEN event = 'start' THEN {_why_start: number}
      ELSE {_why_finish: number}
    END, plan._at = next
  }
};

MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
REMOVE plan._at
