package report

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

func memberNoun(p *inventory.Package) string {
	if p.Is(model.Plugins) {
		return "plugin"
	}
	return "server"
}

// setTotal says how much of a set was read, and what that costs: "3 of 4 servers read, with 40 tools and about 9000 tokens".
func setTotal(p *inventory.Package) string {
	active := slices.DeleteFunc(slices.Clone(p.Set.Members), func(m inventory.Member) bool { return m.Off })
	read := len(slices.DeleteFunc(slices.Clone(active), func(m inventory.Member) bool { return m.Path == "" }))
	total := fmt.Sprintf("%d of %s read", read, plural(len(active), memberNoun(p)))
	if read > 0 {
		total += fmt.Sprintf(", with %s and about %d tokens of context", plural(p.Set.Tools, "tool"), p.Set.EstimatedTokens)
	}
	if off := len(p.Set.Members) - len(active); off > 0 {
		total += fmt.Sprintf("; %d switched off", off)
	}
	return total
}

// memberLines gives each member's name, what it starts, and what came of it.
func memberLines(set *inventory.Set, shown func(path string) string) (lines []string) {
	for _, m := range set.Members {
		var state []string
		if m.Scope != "" {
			state = append(state, "for "+m.Scope)
		}
		if m.Off {
			state = append(state, "switched off")
		}
		if m.Path != "" {
			state = append(state, plural(m.Tools, "tool"), fmt.Sprintf("about %d tokens", m.EstimatedTokens), "in "+shown(m.Path))
		} else if !m.Off {
			state = append(state, "not checked: "+m.Unread)
		}
		if m.Starts != "" {
			m.Name += " (" + m.Starts + ")"
		}
		lines = append(lines, m.Name+": "+strings.Join(state, ", "))
	}
	return lines
}
