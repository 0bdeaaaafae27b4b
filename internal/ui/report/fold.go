package report

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// minFolded is how many findings it takes to be shown as one, unless they have one cause.
const minFolded = 3

// A series is a finding, and those that repeat it.
type series []*finding.Finding

// A position is where a location starts.
type position struct {
	file         string
	line, column int
}

func startOf(at finding.Location) position { return position{at.File, at.Line, at.Column} }

// blocks groups the findings by the place to change, in the order of each group's first finding.
// Within a block the most severe come first.
func (r *Report) blocks() [][]series {
	var blocks [][]series
	index := map[position]int{}
	for _, s := range r.fold() {
		place := startOf(s[0].Location)
		if cause := s[0].Cause(); cause != nil {
			place = startOf(cause.Location)
		}
		if _, ok := index[place]; !ok {
			index[place], blocks = len(blocks), append(blocks, nil)
		}
		blocks[index[place]] = append(blocks[index[place]], s)
	}
	for _, block := range blocks {
		slices.SortStableFunc(block, func(a, b series) int { return bySeverity(a[0].Severity, b[0].Severity) })
	}
	return blocks
}

// fold groups the findings of a rule that one change clears, and those that say the same of one package
// but for the values that they quote. One that traces a value stands alone, since each route differs.
func (r *Report) fold() []series {
	type likeness struct {
		pkg, rule, wording string
		severity           finding.Severity
		cause              position
		routed             *finding.Finding
	}
	keys, alike := make([]likeness, len(r.Findings)), map[likeness]series{}
	for i := range r.Findings {
		f := &r.Findings[i]
		key := likeness{pkg: f.Package, rule: f.Rule, severity: f.Severity, wording: gist(f.Message) + "\n" + gist(f.Help)}
		if isRouted(f) {
			key.routed = f
		} else if cause := f.Cause(); cause != nil {
			key.cause, key.wording = startOf(cause.Location), f.Help
		}
		keys[i], alike[key] = key, append(alike[key], f)
	}
	var folded []series
	for i, key := range keys {
		f := &r.Findings[i]
		switch group := alike[key]; {
		case len(group) < minFolded && f.Cause() == nil:
			folded = append(folded, series{f})
		case group[0] == f:
			folded = append(folded, group)
		}
	}
	return folded
}

// gist is a message without the values that it quotes, and without an afterthought such as "; the file has 2 more".
func gist(message string) string {
	pieces := strings.Split(message, `"`)
	for i := 1; i < len(pieces); i += 2 {
		pieces[i] = ""
	}
	first, _, _ := strings.Cut(strings.Join(pieces, `"`), "; ")
	return first
}
