- id: plangraph
  name: plangraph
  description: Check a software plan for cycles, missing work and the project's own rules.
  entry: plangraph check --no-keep
  language: python
  # A plan can be a folder, and its settings and rules count too, so `args` names it rather than the changed files.
  pass_filenames: false
  # Without this, a commit that only deletes files would go unchecked.
  always_run: true
