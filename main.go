package lint

import (
	"os"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/cli"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// Version is what --version and SARIF reports state. When empty, it is the main module's version.
var Version string

// Main runs the weavetab-lint command line with more rules, and exits. They behave as the built-in ones
// do: in reports, in the editor, and under weavetab-lint.json, suppression comments and baselines.
//
// Call it first thing in main. Each lint runs in a child process, which is the same program started
// again. Main panics on a rule that is incomplete or whose id is taken.
func Main(more ...rule.Rule) {
	for _, r := range more {
		rule.Declare(r)
	}
	worker.ServeIfChild()
	status := cli.Run(os.Args[1:], Version)
	spawn.StopSpare()
	os.Exit(status)
}
