package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

const trialStep = "trials"

// FailedCalls are the trial calls of an MCP server's handlers that fail. They wait for Flow, which reads the heap
// that they change.
var FailedCalls = Share("failedcalls", "call handlers with sample arguments", func(pass *analysis.Pass) []model.FailedCall {
	code, steps := Code.Of(pass), Input.Of(pass).Options.Steps
	canTry := slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return tsextract.CanTry(code, d) })
	if !canTry || steps.Failed == flowStep || !steps.Begin(trialStep) {
		return nil
	}
	defer steps.Begin(flowStep) // the rules that are still to come are at work on its facts
	return tsextract.Try(code, steps.IsLate)
}, Code, Flow)
