// Requirements with their tasks.
//
// First come a few that no task cites, then those with open tasks, then the rest.
//
// Parameters: limit=150
// Empty: No task cites a requirement
MATCH (wanted:Plangraph:Resource {plan: $plan}) WHERE wanted._needs_task OR EXISTS { (wanted)<-[:CITES]-() }
WITH wanted, COLLECT {
  MATCH (wanted)<-[:CITES]-(task:Item) WITH DISTINCT task RETURN task ORDER BY task.state <> 'open', task.file, task.line, task.key
} AS tasks
ORDER BY none(task IN tasks WHERE task.state = 'open'), wanted.file, wanted.line, wanted.key
WITH collect(CASE WHEN tasks = [] THEN [wanted] END) AS uncited, collect(CASE WHEN tasks <> [] THEN [wanted] + tasks END) AS cited
UNWIND uncited[..4] + cited + uncited[4..] AS nodes
UNWIND nodes AS node
RETURN DISTINCT node
LIMIT $limit
