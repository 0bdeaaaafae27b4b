- id: weavetab-lint
  name: weavetab-lint
  description: Lint Weavetab plugins, MCP servers, WebMCP pages and Weave workspaces.
  entry: weavetab-lint
  language: golang
  files: \.([cm]?[jt]sx?|json|md|html|vue|svelte)$
  # A change to one file can break another, so the whole package is linted.
  pass_filenames: false
  # Deleted files are never matched against "files".
  always_run: true
  minimum_pre_commit_version: 3.0.0
