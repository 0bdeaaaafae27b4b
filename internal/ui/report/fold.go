package report

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// minFolded is how many findings it takes to be shown as one.
const minFolded = 3

// fold groups the findings that say the same of one file, but for the values that they quote. Groups are
// in the order of their first findings. One that traces a value stands alone, since each route differs.
func fold(findings []finding.Finding) [][]*finding.Finding {
	type likeness struct {
		file, rule, wording string
		severity            finding.Severity
	}
	likenessOf := func(f *finding.Finding) likeness {
		return likeness{f.File, f.Rule, unquoted(f.Message) + "\n" + unquoted(f.Help), f.Severity}
	}
	alike := map[likeness][]*finding.Finding{}
	for i := range findings {
		if f := &findings[i]; !isRouted(f) {
			alike[likenessOf(f)] = append(alike[likenessOf(f)], f)
		}
	}
	var groups [][]*finding.Finding
	for i := range findings {
		f := &findings[i]
		switch group := alike[likenessOf(f)]; {
		case len(group) < minFolded || isRouted(f):
			groups = append(groups, []*finding.Finding{f})
		case group[0] == f:
			groups = append(groups, group)
		}
	}
	return groups
}

func unquoted(message string) string {
	pieces := strings.Split(message, `"`)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = ""
	}
	return strings.Join(pieces, `"`)
}
