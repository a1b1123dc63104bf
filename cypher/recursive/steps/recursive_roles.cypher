// Say what each node is. A flag is true or absent, except `_live` and `_is_complex`.
//
// `_live`: the node is checked. It is not Retired, Deferred or a second copy of its id.
// `_says_ready`: its status is Ready, or a word that counts as Ready.
// `_tier`: the depth of its kind below an Intent. `_stands_alone`: its kind needs no parent.
// `_excluded`: what the Exclusions linked to it exclude: ui, a11y, i18n or analytics.
// `_ui_class`, on a Scenario: service, api_endpoint, policy_exclusion, screen, component or unknown. It is unknown
// when the Scenario is silent, and when it says no to `user_facing` and yes to the question whether it has UI.
// `_user_facing`: it says so, it is in no backend lane, and `ui_expansion` is enabled.
// `_roles`, on a live node: its rows of `$expansion`, such as Contract and Contract:api. `_is_complex`: an Intent is large.
// `_leaf`: it is work that is not divided further. `_migrates`: it is a MigrationSpec, or a ChangeSpec in the lane Migrations.
// `_part_of`: the subsystems that it names under `subsystem`, and those that it plainly belongs to.
//
// Returns the number of `screens`, of `ui` nodes, `breaking` changes, design `choices`, `unsure` nodes, nodes with
// `waivers`, nodes that say no to personal data (`denies_pii`), `waiting_blockers`, which block a node and may wait
// for one, and whether there are several `routes`.
// It first clears what this step and later ones set on some nodes only. One SET does that in half the time of a REMOVE.
MATCH (n:Plangraph:Item {plan: $plan}) WHERE n._live IS NOT NULL
SET n._excluded = null, n._ui_class = null, n._user_facing = null, n._clone_of = null, n._twin_of = null,
  n._states = null, n._takers = null, n._overlap = null, n._uncovered = null, n._too_many_states = null,
  n._specified = null, n._unproven = null, n._unmet_states = null, n._ui = null, n._ui_flaws = null,
  n._ui_required = null, n._ui_present = null, n._failed_gates = null, n._unanswered = null, n._ui_denied = null,
  n._pattern = null, n._backend_sign = null, n._misfiled = null, n._salvage = null, n._branch = null,
  n._blockers = null, n._migration = null, n._blocking_loop = null;

MATCH (n:Plangraph:Item {plan: $plan})
WITH n, toLower(coalesce(n.status, '')) AS status
SET n._live = n._copy IS NULL AND n.state <> 'dropped' AND NOT status IN ['retired', 'deferred'],
  n._says_ready = CASE WHEN status = 'ready' OR n.state = 'done' THEN true END,
  n._tier = {
    Intent: 0, Capability: 1, Scenario: 2, Requirement: 3, Contract: 4, Component: 5, Operation: 6, ChangeSpec: 7,
    InteractionSpec: 8
  }[n._kind],
  n._stands_alone = CASE WHEN n._kind IN ['Policy', 'Exclusion', 'OpenQuestion', 'ADR', 'Risk', 'RefactorSpec', 'LayoutTemplate']
    THEN true END
// A live node gets these anew below, which costs less if they are still there.
WITH n WHERE NOT coalesce(n._live, false)
REMOVE n._roles, n._migrates, n._leaf, n._part_of;

MATCH (exclusion:Plangraph:Item {plan: $plan, _kind: 'Exclusion', _live: true})--(n:Plangraph:Item)
WHERE n.plan = exclusion.plan
UNWIND exclusion._excludes AS what
WITH DISTINCT n, what ORDER BY what
WITH n, collect(what) AS excluded
SET n._excluded = excluded;

MATCH (n:Plangraph:Item {plan: $plan, _live: true})
WHERE n._kind = 'Scenario' OR (n._kind IN ['Contract', 'Policy'] AND n._says_user_facing)
WITH n, CASE
  WHEN n._lane IN [lane IN $ui_expansion.backend_lanes | toLower(lane)] THEN 'service'
  WHEN n._kind = 'Scenario' AND (n._lane = 'api' OR 'endpoints' IN n._has) THEN 'api_endpoint'
  WHEN n._says_user_facing IS NULL OR (NOT n._says_user_facing AND 'has_ui' IN n._yes) THEN 'unknown'
  WHEN NOT n._says_user_facing THEN 'policy_exclusion'
  WHEN 'route' IN n._has OR 'new_screen' IN n._yes
    OR EXISTS { (n)-[:CONTAINS|COVERED_BY]->({_kind: 'Screen', _live: true}) } THEN 'screen'
  ELSE 'component'
END AS class
SET n._ui_class = CASE n._kind WHEN 'Scenario' THEN class END,
  n._user_facing = CASE WHEN $ui_expansion.enabled AND class IN ['screen', 'component'] THEN true END;

MATCH (n:Plangraph:Item {plan: $plan, _kind: 'Intent'})
CALL (n) {
  MATCH (n)(()-[:CONTAINS]->(m WHERE m._live))*(below) WITH DISTINCT below
  UNWIND coalesce(below._services, [null]) AS service
  RETURN count(DISTINCT CASE below._kind WHEN 'Scenario' THEN below END) AS scenarios, count(DISTINCT service) AS services
}
SET n._is_complex = scenarios >= $guardrails.complex_scenarios OR services > 1 OR n._cross_service;

MATCH (n:Plangraph:Item {plan: $plan, _live: true})
WITH n, n._kind AS kind, n._lane AS lane
WITH *, CASE kind
  WHEN 'InteractionSpec' THEN CASE lane WHEN 'client' THEN 'client' END
  WHEN 'ChangeSpec' THEN CASE WHEN NOT n._simple THEN 'complex' END
  WHEN 'Intent' THEN CASE WHEN n._is_complex THEN 'complex' END
  // A command withdraws its own question when the cause is gone.
  WHEN 'OpenQuestion' THEN CASE WHEN (n.state = 'done' OR toLower(n.status) = 'answered')
    AND (n.withdrawn IS NULL OR coalesce(n.asked_by, 'critique') = 'critique') THEN 'resolved' END
END AS variant
WITH *, n._stated_roles + CASE WHEN variant IS NULL THEN [] ELSE [kind + ':' + variant] END + CASE
    WHEN n._user_facing IS NULL OR 'ui' IN n._excluded OR 'has_ui' IN n._no THEN []
    ELSE [role IN n._stated_roles | role + ':user_facing']
  END AS roles,
  CASE kind WHEN 'ChangeSpec' THEN 'rollout_flag' IN n._has END AS hasFlag,
  CASE WHEN kind = 'MigrationSpec' OR (kind = 'ChangeSpec' AND lane = 'migrations') THEN true END AS migrates,
  CASE kind
    WHEN 'InteractionSpec', 'MigrationSpec' THEN true
    WHEN 'ChangeSpec' THEN CASE WHEN NOT EXISTS { (n)-[:CONTAINS]->({_kind: 'InteractionSpec', _live: true}) } THEN true END
  END AS isLeaf
WITH *, coalesce(n._subsystems, []) + [sign IN [
  ['client', kind IN ['Screen', 'UIComponentContract', 'UXFlow'] OR 'InteractionSpec:client' IN roles],
  ['data_stores', 'Contract:data' IN roles], ['caches', lane = 'cache'], ['queues_workers', lane IN ['queue', 'worker']],
  ['observability', kind IN ['Dashboard', 'Alert']], ['analytics', kind = 'AnalyticsSpec'], ['migrations', migrates],
  ['config_flags', hasFlag], ['rollout', hasFlag]
] WHERE sign[1] | sign[0]] AS subsystems
SET n._roles = roles, n._migrates = migrates, n._leaf = isLeaf, n._part_of = nullIf(subsystems, [])
WITH n, kind, n {._is_ui, ._user_facing, ._route, ._breaking, ._options, ._confidence, ._waives, ._columns} AS its
RETURN count(CASE WHEN $ui_expansion.enabled AND kind = 'Screen' THEN 1 END) AS screens,
  count(CASE WHEN $ui_expansion.enabled AND (its._is_ui OR its._user_facing) THEN 1 END) AS ui,
  count(its._route) > 1 AS routes, count(CASE WHEN its._breaking THEN 1 END) AS breaking, count(its._options) AS choices,
  count(CASE WHEN its._confidence < $guardrails.min_confidence THEN 1 END) AS unsure, count(its._waives) AS waivers,
  count(its._columns) AS denies_pii,
  count(CASE WHEN EXISTS { (n)-[:BLOCKS]->() }
    AND (EXISTS { (n)-[:DEPENDS_ON|CONTAINS]->() } OR EXISTS { (n)<-[:BLOCKS|CONTAINS]-() }) THEN 1 END) AS waiting_blockers
