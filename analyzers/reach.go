package analyzers

import (
	"fmt"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Reach is what each definition can get at. Few lints need it, so it is worked out on the first call.
var Reach = Share("reach", "attribute hosts, files, programs and variables to definitions", func(pass *analysis.Pass) func() *reach.Map {
	pkg := reach.Package{Code: Code.Of(pass), Flow: Flow.Of(pass), Usage: Capabilities.Of(pass).Usage, Ships: Input.Of(pass).Files.IsFile}
	for _, script := range InstallScripts.Of(pass) {
		pkg.Unseen = append(pkg.Unseen, &reach.Unseen{
			Kinds: reach.OnMachine, Cause: reach.InScript, Reason: fmt.Sprintf("what the %s script does cannot be told", script.Name),
			Site: func() source.Span { return script.Span },
		})
	}
	return sync.OnceValue(func() *reach.Map { return reach.Survey(pkg) })
}, Code, Flow, Capabilities, InstallScripts)
