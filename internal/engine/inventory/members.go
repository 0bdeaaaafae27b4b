package inventory

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
)

// A Set is what a client's configuration, or the plugins folder, puts together.
type Set struct {
	Client  string   `json:"client,omitempty"`
	Members []Member `json:"members"`
	// Tools and EstimatedTokens are the sums over the members that were read and are active together.
	// Of a file that configures several projects, they are the costliest one's.
	Tools           int `json:"tools"`
	EstimatedTokens int `json:"estimatedTokens"`
}

// A Member is one server or plugin of a Set.
type Member struct {
	Name  string `json:"name"`
	Scope string `json:"scope,omitempty"` // the project that it is limited to
	// Starts is the program with its package or script, or a remote server's scheme and host.
	Starts string `json:"starts,omitempty"`
	// Path is that of its own package in the report, set when results are merged. Without one, Unread says why.
	Path            string `json:"path,omitempty"`
	Unread          string `json:"unread,omitempty"`
	Off             bool   `json:"off"`
	Tools           int    `json:"tools"`
	EstimatedTokens int    `json:"estimatedTokens"`
}

// Is reports whether the package is of a platform.
func (p *Package) Is(platform model.Platform) bool {
	return slices.Contains(p.Platforms, platform.Names()[0])
}

func (p *Package) addSet(set *installed.Set) {
	p.Set = &Set{}
	if set.Config != nil {
		p.Set.Client = set.Config.Dialect.Client
	}
	for _, m := range set.Members {
		member := Member{Name: m.Name, Scope: m.Scope(), Unread: m.Unread, Off: m.Off, Tools: len(m.Of(model.Tool)), EstimatedTokens: m.Tokens}
		if m.Server != nil {
			member.Starts = m.Server.Starts()
		}
		if m.Unread != "" && !m.Off {
			p.addGap(fmt.Sprintf("%s was not checked: %s", m, m.Unread))
		}
		p.Set.Members = append(p.Set.Members, member)
	}
	for _, session := range set.Sessions() {
		tools, tokens := 0, 0
		for _, m := range session {
			tools, tokens = tools+len(m.Of(model.Tool)), tokens+m.Tokens
		}
		if cmp.Or(tokens-p.Set.EstimatedTokens, tools-p.Set.Tools) > 0 {
			p.Set.Tools, p.Set.EstimatedTokens = tools, tokens
		}
	}
}
