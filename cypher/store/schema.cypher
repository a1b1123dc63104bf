// A key is unique in its plan. Both apply to the label Plangraph alone, so other data in the database is left be.
CREATE CONSTRAINT plangraph_key IF NOT EXISTS FOR (n:Plangraph) REQUIRE (n.plan, n.key) IS UNIQUE;
CREATE INDEX plangraph_plan IF NOT EXISTS FOR (n:Plangraph) ON (n.plan);
