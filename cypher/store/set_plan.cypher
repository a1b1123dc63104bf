MERGE (plan:Plangraph {plan: $plan, key: 'plan'})
WITH plan, plan.checked_revision AS checked
SET plan = $properties
SET plan:Plan, plan.plan = $plan, plan.key = 'plan', plan.name = $plan, plan.checked_revision = checked
