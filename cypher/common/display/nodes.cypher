// The nodes that a picture can hold, in the order of their files, with what decides their look.
//
// Needs: branches, critical_path
MATCH (plan:Plangraph {plan: $plan, key: 'plan'})
MATCH (n:Plangraph {plan: $plan}) WHERE n:Item|Missing|Resource|Finding
RETURN elementId(n) AS element, labels(n) AS labels,
  CASE
    WHEN NOT n:Resource THEN null
    WHEN n._needs_task AND NOT ()-[:CITES]->(n) THEN 'no task'
    WHEN EXISTS { (n)<-[:ABOUT]-({rule: 'unknown-requirement', status: 'open'}) } THEN 'missing'
  END AS fault,
  n {.key, .id, .type, .status, .file, .line, .reason, .rule, .severity, .message, .recommendation,
    _stage: CASE n._left_out WHEN 'not-work' THEN 'not_work' ELSE n._stage END,
    title: CASE WHEN n.title = '' AND n.description IS :: STRING NOT NULL THEN left(n.description, 200) ELSE n.title END,
    _elsewhere: n._scope <> plan._current_scope,
    ._left_out, ._is_work, ._critical, ._work_below, ._done_below,
    ._label, ._1_message, ._1_title, ._2_place, ._3_recommendation, ._3_standing} AS node
ORDER BY n.file, n.line, n.key
