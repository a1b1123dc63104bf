"""Check software plans as graphs in Neo4j."""
