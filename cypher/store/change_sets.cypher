// What each of a run of revisions changed, oldest first.
UNWIND range($first, $last) AS number
MATCH (changes:Plangraph {plan: $plan, key: 'changes:' + number})
RETURN changes.json AS json
ORDER BY number
