// The nodes that stand for a plan's files. One that was stripped of its label by hand still has its digest.
MATCH (n:Plangraph {plan: $plan})
WHERE n:Item|Missing|Resource|Unreadable OR n._digest IS NOT NULL
RETURN elementId(n), labels(n), properties(n)
