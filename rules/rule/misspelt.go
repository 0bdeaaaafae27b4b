package rule

import (
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// BlameSpelling makes a problem about something that the manifest lacks point at the misspelt key that
// was meant for it, if there is one: adding the right key beside it would be the wrong remedy.
// The key keeps a finding of its own, since its line is the one to change. The rule needs analyzers.ManifestTypos.
func (p *Pass) BlameSpelling(problem Problem, path ...string) Problem {
	if typo := Get(p, analyzers.ManifestTypos)(path...); typo != nil && typo.Fault == manifest.UnknownKey {
		problem.Help = fmt.Sprintf("rename %q to %q in weavetab.json", typo.Path.Key(), typo.Meant)
		problem.Related = []Related{{Span: typo.Span, Message: "this key is misspelt", IsCause: true}}
		problem.Fixes = []Fix{RenameKey(typo.Path, typo.Meant, typo.Respelling)}
	}
	return problem
}

// behaviorKeys are those of weavetab.json whose values decide what is loaded, where, and with which rights and settings.
var behaviorKeys = []string{"permissions", "entry", "engines", "environments", "defaultConfig", "agentsMd"}

// RenameKey is the fix for a wrong key of weavetab.json. Under its right name a value that had no effect
// gets one, which is safe only where it describes the plugin.
func RenameKey(written manifest.Path, meant string, edits []source.Edit) Fix {
	top := written[0]
	if len(written) == 1 {
		top = meant
	}
	return Fix{
		Title: fmt.Sprintf("rename the key to %q", meant), Edits: edits, Kind: finding.Respell,
		Safe: meant == "reason" || !slices.Contains(behaviorKeys, top),
	}
}
