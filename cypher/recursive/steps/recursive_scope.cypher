// Set on the plan what the proofs ask about it as a whole.
//
// `_waived`: the subsystems that it does without. `_has_no_ui`: it has Scenarios and no UI, or `ui_expansion` is off.
// `_provides`: which of dashboards, alerts, runbooks and rollback some sound node defines.
//
// Needs: recursive_status
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
CALL () {
  MATCH (n:Plangraph:Item {plan: $plan, _live: true})
  RETURN collect(CASE WHEN n._skeleton IS NULL THEN n._waives END) AS waivers,
    count(CASE n._kind WHEN 'Scenario' THEN 1 END) AS scenarios,
    count(CASE WHEN n._is_ui OR n._kind + ':user_facing' IN n._roles OR 'InteractionSpec:client' IN n._roles THEN 1 END) AS ui
}
CALL () {
  MATCH (n:Plangraph:Item {plan: $plan, _sound: true})
  RETURN collect(DISTINCT n._kind) AS kinds, collect(DISTINCT n._has) AS stated
}
SET plan._waived = COLLECT { UNWIND waivers AS waiver UNWIND waiver AS name RETURN DISTINCT name ORDER BY name },
  plan._has_no_ui = scenarios > 0 AND (ui = 0 OR NOT $ui_expansion.enabled),
  plan._provides = [thing IN [
    ['dashboards', 'Dashboard', ['dashboards', 'observability.dashboards']],
    ['alerts', 'Alert', ['alerts', 'observability.alerts']],
    ['runbooks', 'Runbook', ['runbook', 'observability.runbook']],
    ['rollback', '', ['rollback', 'rollout.rollback']]
  ] WHERE thing[1] IN kinds OR any(has IN stated WHERE any(field IN thing[2] WHERE field IN has)) | thing[0]]
