// Package members finds on the disk what a configuration or the plugins folder stands for. It starts
// nothing and fetches nothing.
package members

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Place is where a member is, or why it is nowhere.
type Place struct {
	installed.Summary
	// Root is the package's folder, with links resolved. It is "" if the member cannot be read.
	Root string
	// Script is the file that is started, from Root. It is "" for the package's own command.
	Script string
}

func nowhere(format string, values ...any) Place {
	return Place{Summary: installed.Summary{Unread: fmt.Sprintf(format, values...)}}
}

// Plugins lists what the host takes for a plugin: each package with a manifest at the top of
// node_modules, or in a scope there.
func Plugins(folder string) (places []Place) {
	var visit func(within string)
	visit = func(within string) {
		entries, err := os.ReadDir(filepath.Join(folder, within))
		if os.IsPermission(err) {
			places = append(places, Place{Summary: installed.Summary{Folder: within, Unread: "its folder cannot be read"}})
		}
		for _, entry := range entries {
			name := within + "/" + entry.Name()
			root, _ := discover.Resolve(filepath.Join(folder, name))
			switch _, err := os.Lstat(filepath.Join(root, "weavetab.json")); {
			case root == "" || strings.HasPrefix(entry.Name(), "."):
			case strings.HasPrefix(name, "node_modules/@") && within == "node_modules":
				visit(name)
			case err == nil || os.IsPermission(err):
				places = append(places, Place{Summary: installed.Summary{Folder: name}, Root: root})
			}
		}
	}
	visit("node_modules")
	return places
}

// Summarise adds what a review of the member found.
func (p Place) Summarise(reviewed *inventory.Package) installed.Summary {
	s := p.Summary
	if reviewed.Review == nil {
		s.Unread = cmp.Or(s.Unread, "its code could not be analysed")
		return s
	}
	s.Version, s.Tokens = reviewed.Version, reviewed.Review.Context.EstimatedTokens
	s.Guide = guideSize(reviewed)
	for _, section := range reviewed.Sections() {
		for _, item := range *section.Items {
			offer := installed.Offer{
				Kind: section.Kind, Key: item.Name, Conditional: item.Conditional, Tokens: item.EstimatedTokens,
				File: item.File, At: source.Position{Line: item.Line, Column: item.Column},
			}
			if section.Kind == model.Resource && item.URI != "" && !strings.Contains(item.URI, "{") {
				offer.Key = item.URI
			}
			s.Offers = append(s.Offers, offer)
		}
	}
	return s
}

// guideSize estimates a plugin's part of the host's instructions: a heading, its text, and a line for each command.
func guideSize(p *inventory.Package) int {
	if !p.Is(model.Weavetab) || p.Instructions == nil && len(p.Commands) == 0 {
		return 0
	}
	size := source.UTF16Len(fmt.Sprintf("### %s (v%s)\n\n", p.Name, p.Version))
	if p.Instructions != nil {
		size += min(p.Instructions.Units, budget.MaxUnits)
	}
	for _, command := range p.Commands {
		size += source.UTF16Len(fmt.Sprintf("- weavetab plugin use %s %s: %s\n", p.Name, command.Name, command.Description))
	}
	return size
}
