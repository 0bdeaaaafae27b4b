package analyzers

import (
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

const trialStep = "trials"

// Trials are the calls of an MCP server's handlers that ran to a certain end in the sandbox. They wait for Flow,
// which reads the heap that they change.
var Trials = Share("trials", "call handlers with sample arguments", func(pass *analysis.Pass) []model.Trial {
	listings, code, steps := Served.Of(pass), Code.Of(pass), Input.Of(pass).Options.Steps
	canTry := slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return tsextract.CanTry(code, d) })
	if !canTry || steps.Failed == flowStep || !steps.Begin(trialStep) {
		return nil
	}
	defer steps.Begin(flowStep) // the rules that are still to come are at work on its facts
	return tsextract.Try(code, steps.IsLate, func(d *model.Definition) schema.Served { return listings.Of(d).Input })
}, Code, Served, Flow)
