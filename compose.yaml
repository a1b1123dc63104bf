# Neo4j in a container, for those who prefer it to the server that plangraph runs itself. See docs/database.md.
name: plangraph

services:
  neo4j:
    image: neo4j:5.26.30-community
    ports:
      - "127.0.0.1:7474:7474"
      - "127.0.0.1:7687:7687"
    environment:
      NEO4J_AUTH: "neo4j/${PLANGRAPH_PASSWORD:?choose a password of at least 8 characters, without a slash}"
      # The image reads a setting's dots as one underscore, and its underscores as two.
      NEO4J_server_bolt_advertised__address: "127.0.0.1:7687"
      NEO4J_server_http__enabled__modules: BROWSER
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 256m
      NEO4J_server_memory_query__cache_per__db__cache__num__entries: "2000"
      NEO4J_dbms_cypher_min__replan__interval: 10m
      NEO4J_internal_cypher_use__parameter__size: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      # Nothing reports on its use, no query reads a file or an address, and Browser talks to this server alone.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: "0.0.0.0/0,::/0"
      NEO4J_dbms_security_http__static__content__security__policy__header: >-
        default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; font-src 'self' data:;
        connect-src 'self' ws://127.0.0.1:7687 http://127.0.0.1:7687
    volumes:
      - data:/data
    healthcheck:
      # HTTP is the last part of Neo4j to start.
      test: ["CMD", "wget", "--quiet", "--output-document=/dev/null", "http://127.0.0.1:7474/browser/"]
      interval: 3s
      timeout: 5s
      retries: 10
      start_period: 90s

volumes:
  data:
