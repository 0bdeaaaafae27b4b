// Command weavetab-lint checks packages that give tools to AI agents.
package main

import (
	lint "github.com/weavetab-lint/weavetab-lint"
	_ "github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn/early"
)

// version is set by release builds, with -X main.version.
var version string

func main() {
	lint.Version = version
	lint.Main()
}
