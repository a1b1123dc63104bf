// The stored findings stay current only if the import wrote nothing.
MERGE (plan:Plangraph {plan: $plan, key: 'plan'})
WITH plan, CASE WHEN $unchanged THEN plan.checked_revision END AS checked
SET plan = $properties
SET plan:Plan, plan.plan = $plan, plan.key = 'plan', plan.name = $plan, plan.checked_revision = checked
