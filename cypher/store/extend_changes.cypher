// A large change set comes in pieces, since the driver holds several copies of what it sends.
MATCH (changes:Plangraph {plan: $plan, key: 'changes:' + $number})
SET changes.json = changes.json + $piece
