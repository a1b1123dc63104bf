// Of the items with $keys, the three on which the most open items wait. `counted` is how many of them hold any up, and
// `is_complete` says whether there was time to count for all.
//
// Needs: wait_ends, unblocks
UNWIND range(0, size($keys) - 1) AS place
MATCH (n:Plangraph {plan: $plan, key: $keys[place]})
WITH n, n._unblocks AS unblocks ORDER BY unblocks DESC, place
WITH collect(CASE WHEN unblocks > 0 THEN n END) AS blockers, count(unblocks) = count(*) AS is_complete
RETURN size(blockers) AS counted, is_complete, [n IN blockers[..3] | n {
  .id, .title, .type, .status, .file, .line, cause: n._wait_end, in_progress: coalesce(n._in_progress, false), unblocks: n._unblocks
}] AS biggest
