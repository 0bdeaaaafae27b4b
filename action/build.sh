#!/usr/bin/env bash
# The build step of action.yml. With "identify" it only names the version, which is the key of the cache.
set -euo pipefail
cd "$GITHUB_ACTION_PATH"

release=$(sed -n 's/^  "version": "\(.*\)",.*/\1/p' package.json)
# hashFiles cannot see an action's own files, which lie outside the workspace.
digest=$(find . \( -name .git -o -name node_modules -o -name testdata \) -prune -o -type f -print |
  LC_ALL=C sort | sed "s|^\.|$(pwd -W 2>/dev/null || pwd)|" | git hash-object --no-filters --stdin-paths | git hash-object --stdin)
version=$release+${digest:0:12}

if [[ ${1:-} == identify ]]; then
  echo "version=$version" >>"$GITHUB_OUTPUT"
  ! command -v go >/dev/null || echo has-go=true >>"$GITHUB_OUTPUT"
  exit 0
fi

# The job's settings are for its own code, such as a cross build.
GOTOOLCHAIN=auto GOFLAGS='' GOOS='' GOARCH='' GOWORK=off CGO_ENABLED=0 \
  go build -buildvcs=false -ldflags "-X main.version=$version" -o "$RUNNER_TEMP/weavetab-lint/" ./cmd/weavetab-lint
