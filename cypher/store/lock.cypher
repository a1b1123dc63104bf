// Run in a transaction that is never committed. The constraint makes a second one wait until the first ends.
MERGE (:Plangraph {plan: $plan, key: 'lock'})
