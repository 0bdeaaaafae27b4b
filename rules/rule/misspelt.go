package rule

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// BlameSpelling makes a problem about something that the manifest lacks point at the misspelt key that
// was meant for it, if there is one: adding the right key beside it would be the wrong remedy.
// The key keeps a finding of its own, since its line is the one to change. The rule needs analyzers.Slips.
func (p *Pass) BlameSpelling(problem Problem, path ...string) Problem {
	if slip := Get(p, analyzers.Slips)(path...); slip != nil && slip.Fault == manifest.UnknownKey {
		problem.Help = fmt.Sprintf("rename %q to %q in weavetab.json", slip.Path.Key(), slip.Meant)
		problem.Related = []Related{{Span: slip.Span, Message: "this key is misspelt"}}
		problem.Fixes = []Fix{RenameKey(slip.Path, slip.Meant, slip.Respelling)}
	}
	return problem
}

// RenameKey is the fix for a wrong key of weavetab.json.
func RenameKey(written manifest.Path, meant string, edits []source.Edit) Fix {
	// Under its right name, a grant that had no effect gets one.
	grants := written[0] == "permissions" && meant != "reason" || meant == "permissions"
	return Fix{Title: fmt.Sprintf("rename the key to %q", meant), Edits: edits, NeedsConsent: grants}
}
