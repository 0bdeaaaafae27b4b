// Package installed describes what a user has installed together: the servers in a client's
// configuration, or the plugins in Weavetab's folder.
package installed

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Lead is what a configuration says of where a server is. It is not masked, and must reach no report.
type Lead struct {
	Launch client.Launch
	// Scope is the project that the server is limited to, and Cwd the folder that it is started in.
	Scope, Cwd string
}

// A Summary is what came of looking for a member and linting it, as plain data that can enter a worker.
type Summary struct {
	// Folder leads from the set's folder to the package, with forward slashes. It is "" if there is none.
	Folder string
	// Unread says why the member was not linted.
	Unread string
	// IsLocal says that the package is one of the project's dependencies, which a runner takes as it is.
	IsLocal bool

	Version string
	Offers  []Offer
	Tokens  int
	// Guide is the size, in UTF-16 units, of a plugin's part of the host's instructions.
	Guide int
}

// An Offer is a definition that the member's host would serve, were it alone.
type Offer struct {
	Kind model.Kind
	// Key is what its host files it under: a fixed resource's URI, and otherwise its name.
	Key         string
	Conditional bool
	Tokens      int
	File        string // from the package's root
	At          source.Position
}

// A Member is one server or plugin.
type Member struct {
	Summary
	Name string
	// Span is its entry in the configuration, or its manifest's name.
	Span source.Span
	Off  bool
	// Server is nil for a plugin, and Aliases are the names that the host's commands know a plugin by.
	Server  *client.Server
	Aliases []string
}

// String names the member as messages do.
func (m *Member) String() string {
	if m.Server != nil {
		return fmt.Sprintf("server %q", m.Name)
	}
	return fmt.Sprintf("plugin %q", m.Name)
}

// Scope is the project that the member is limited to, or "".
func (m *Member) Scope() string {
	if m.Server == nil {
		return ""
	}
	return m.Server.Scope
}

// Of returns the member's offers of some kinds.
func (m *Member) Of(kinds ...model.Kind) []Offer {
	return slices.DeleteFunc(slices.Clone(m.Offers), func(offer Offer) bool { return !slices.Contains(kinds, offer.Kind) })
}

// MaxMembers is how many members of one set are read.
const MaxMembers = 500

// A Set is all the members.
type Set struct {
	Members []*Member
	// Config is nil for the plugins folder.
	Config *client.Config
	// Locate returns where a member defines something, or else the member's own span.
	Locate func(*Member, Offer) source.Span
}

// Sessions returns the members that are active together: those of no project, and then those with each project's.
func (s *Set) Sessions() [][]*Member {
	byScope, scopes := map[string][]*Member{}, []string{""}
	for _, m := range s.Members {
		if m.Off {
			continue
		}
		if !slices.Contains(scopes, m.Scope()) {
			scopes = append(scopes, m.Scope())
		}
		byScope[m.Scope()] = append(byScope[m.Scope()], m)
	}
	sessions := [][]*Member{byScope[""]}
	for _, scope := range scopes[1:] {
		shared := slices.DeleteFunc(slices.Clone(byScope[""]), func(m *Member) bool {
			return slices.ContainsFunc(byScope[scope], func(own *Member) bool { return own.Name == m.Name })
		})
		sessions = append(sessions, append(shared, byScope[scope]...))
	}
	return sessions
}

// A Claim is a member's use of a name.
type Claim struct {
	*Member
	Offer Offer
}

// A Rivalry is two members' claims to one name.
type Rivalry struct{ First, Second Claim }

// Rivalries pairs each claim of some kinds with the first that another member of its session has to that name.
func (s *Set) Rivalries(kinds ...model.Kind) (found []Rivalry) {
	seen := map[Rivalry]bool{}
	for _, session := range s.Sessions() {
		first := map[string]Claim{}
		for _, m := range session {
			for _, offer := range m.Of(kinds...) {
				holder, isTaken := first[offer.Key]
				if rivalry := (Rivalry{holder, Claim{m, offer}}); !isTaken {
					first[offer.Key] = rivalry.Second
				} else if holder.Member != m && !seen[rivalry] {
					seen[rivalry], found = true, append(found, rivalry)
				}
			}
		}
	}
	return found
}

// OfConfig joins a configuration's servers with their summaries, which are in the same order.
func OfConfig(config *client.Config, summaries []Summary) *Set {
	set := &Set{Config: config, Locate: func(m *Member, _ Offer) source.Span { return m.Span }}
	for i, server := range config.Servers[:min(len(config.Servers), MaxMembers)] {
		m := &Member{Name: server.Key, Span: server.KeySpan, Off: server.Off, Server: server}
		if i < len(summaries) {
			m.Summary = summaries[i]
		}
		m.Offers = slices.DeleteFunc(slices.Clone(m.Offers), func(offer Offer) bool {
			isWithheld := offer.Kind == model.Tool && !config.Offers(server, offer.Key)
			if isWithheld {
				m.Tokens = max(m.Tokens-offer.Tokens, 0)
			}
			return isWithheld
		})
		switch {
		case server.Off:
		case server.Words == nil && server.URL.Value != nil:
			m.Unread = "it is remote"
		case server.Words == nil && server.Value.Get("settings") != nil:
			m.Unread = "an extension provides it"
		case server.Origin() != nil:
			m.Unread = "it is remote, behind a proxy"
		case m.Folder == "":
			m.Unread = cmp.Or(m.Unread, "it has no command")
		}
		set.Members = append(set.Members, m)
	}
	return set
}
