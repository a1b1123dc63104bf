name: Containers

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

# Both jobs leave out tests/server, which is about the server that needs no container.
jobs:
  testcontainers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Require an engine, or the tests would fall back to the local server
        run: uv run python -c "from tests.database import docker_answers; assert docker_answers()"
      - run: uv run pytest --ignore tests/server

  compose:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - name: Choose a password
        run: |
          password=$(openssl rand -hex 16)
          echo "::add-mask::$password"
          printf 'PLANGRAPH_PASSWORD=%s\nPLANGRAPH_TEST_PASSWORD=%s\n' "$password" "$password" >> "$GITHUB_ENV"
      - run: docker compose up --wait
      - run: uv run pytest --ignore tests/server
        env:
          PLANGRAPH_TEST_URI: bolt://127.0.0.1:7687
      - if: failure()
        run: docker compose logs
