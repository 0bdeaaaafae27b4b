package analyzers

import (
	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

const flowStep = "flow"

// Flow is what the package's handlers, hooks and start-up code do.
var Flow = Share("flow", "follow what handlers do", func(pass *analysis.Pass) *behavior.Analysis {
	listings, code := Served.Of(pass), Code.Of(pass)
	if len(code.Definitions) > 0 && !Input.Of(pass).Options.Steps.Begin(flowStep) {
		code = &model.Code{Gaps: code.Gaps}
	}
	found := tsextract.Follow(code, Input.Of(pass).Options.Steps.IsLate, func(definition *model.Definition) *schema.Node {
		switch {
		case definition.Kind == model.Command:
			return definition.Schema
		case definition.Passing == model.AsRequest:
			return nil // the SDK lists this schema, and does not apply it
		default:
			return listings.Of(definition).Input.Checked
		}
	})
	found.Seal()
	return found
}, Code, Served)
