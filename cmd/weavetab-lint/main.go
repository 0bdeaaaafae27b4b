// Command weavetab-lint checks packages that give tools to AI agents.
package main

import (
	"os"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
	_ "github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn/early"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/cli"
)

// version is set by release builds, with -X main.version.
var version string

func main() {
	worker.ServeIfChild()
	status := cli.Run(os.Args[1:], version)
	spawn.StopSpare()
	os.Exit(status)
}
