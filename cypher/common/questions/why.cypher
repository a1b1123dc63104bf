// The chain from an item to the root cause that holds it.
//
// `loop` is the number of steps, at the end of the chain, that go round a loop. `also` is what else the item itself
// waits for. `left_out` is why `ready` does not offer the item in which the chain ends.
//
// Parameters: item
// Needs: root_cause
MATCH (n:Plangraph {plan: $plan}) WHERE n._why_start IS NOT NULL OR n._why_finish IS NOT NULL
UNWIND [[n._why_start, 'start'], [n._why_finish, 'finish']] AS mark
WITH n, mark WHERE mark[0] IS NOT NULL
WITH n, mark ORDER BY mark[0]
WITH collect({node: n, event: mark[1]}) AS walk, max(n._why_again) AS again
WHERE walk <> []
WITH again, CASE WHEN again IS NULL THEN walk ELSE walk + [walk[again]] END AS walk
WITH again, head(walk).node AS item, last(walk).node AS root, [step IN [number IN range(1, size(walk) - 1) | {
  node: walk[number].node, previous: walk[number - 1].node, in_loop: number > again,
  link: {start_finish: 'waits_for', start_start: 'part_of', finish_finish: 'contains'}[walk[number - 1].event + '_' + walk[number].event]
}] WHERE step.link IS NOT NULL] AS steps
WITH item, root, COLLECT {
  UNWIND steps AS step
  WITH step, step.previous AS waiter, step.node AS n WHERE NOT n:Barrier
  RETURN step {.*, link: CASE
    WHEN step.link = 'waits_for' AND EXISTS { (waiter)-[:FOLLOWS]->(n) } AND NOT EXISTS { (waiter)-[:DEPENDS_ON]->(n) } THEN 'follows'
    ELSE step.link
  END}
} AS steps
WITH item, root, steps, [step IN steps WHERE step.in_loop | step.link] AS loop,
  ([item] + [step IN steps | step.node])[-2] AS lastWaiter
RETURN CASE
    WHEN loop <> [] AND NOT 'waits_for' IN loop THEN 'hierarchy-cycle'
    WHEN loop <> [] THEN CASE WHEN all(link IN loop WHERE link = 'waits_for') THEN 'dependency-cycle' ELSE 'deadlock' END
    WHEN root:Missing THEN CASE root.reason WHEN 'unknown' THEN 'missing' ELSE root.reason END
    WHEN root.state = 'dropped' THEN 'cancelled'
    WHEN root.state = 'done' THEN 'done'
    WHEN steps <> [] AND (root:OpenQuestion OR root.type = 'OpenQuestion') THEN 'open-question'
    WHEN root._left_out = 'not-work' THEN 'not-work'
    WHEN root._parked THEN 'parked'
    WHEN steps = [] THEN CASE WHEN root._left_out IS NULL AND root._elsewhere IS NULL THEN 'ready' ELSE 'left-out' END
    ELSE 'open-work'
  END AS cause,
  [step IN steps | head([n IN [step.node] | n {link: step.link, .id, .title, .type, .status, .file, .line}])] AS chain,
  size(loop) AS loop, nullIf(root._near_id, lastWaiter.id) AS near_id,
  COLLECT {
    UNWIND [(item)-[:DEPENDS_ON]->(m) WHERE m:Missing OR m._open OR m.state = 'dropped' | m]
      + [(item)<-[:BLOCKS]-(m {_open: true}) | m] AS n
    WITH DISTINCT n WHERE n.plan = $plan AND item._open AND n <> head(steps).node
    RETURN n {.id, .title, .type, .status, .file, .line} AS other ORDER BY size(n.id), n.key
  } AS also,
  CASE WHEN loop = [] AND root.state = 'open' THEN coalesce(root._left_out, CASE WHEN root._elsewhere THEN 'other-tag' END) END AS left_out
