// Every query starts from a plan's nodes.
CREATE INDEX plangraph_plan IF NOT EXISTS FOR (n:Plangraph) ON (n.plan)
