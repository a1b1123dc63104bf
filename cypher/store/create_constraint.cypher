// A key is unique in its plan. It applies to the label Plangraph alone, so other data in the database is left be.
CREATE CONSTRAINT plangraph_key IF NOT EXISTS FOR (n:Plangraph) REQUIRE (n.plan, n.key) IS UNIQUE;
