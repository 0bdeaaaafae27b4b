// Package capability turns what flow analysis found into what a package can do, in the terms of
// Weavetab's permissions, and sets that against the grants.
package capability

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

// A Usage is all that a package's reachable code can do.
type Usage struct {
	Uses []*Use // in the order of the roots
	// Blind lists the places beyond which a use could go unseen.
	Blind []BlindSpot

	// suspected holds the grants that code which was not reached seems to use.
	suspected func() map[string]bool
}

// A Use is one reach for something that a permission is about.
type Use struct {
	API   behavior.Path
	Site  behavior.Site
	Trail *behavior.Trail
	// Effect is what it does to its Scope, if that is a host, a file or a program.
	Effect behavior.Effect
	// Needs are the grants of which it calls for one, the usual one first. It may call for none.
	Needs []string
	// Excuses are further grants for which it is a fair reason, though it can do without them.
	Excuses []string
	// Scope is what it reaches, where the grant is a list; Origin is where that is written.
	Scope  Scope
	Origin behavior.Site
	// Target is the path, URL or command from which Scope was read.
	Target behavior.Shape
	// Guarded is set for a method whose grant the host itself checks.
	Guarded *host.ExtensionMethod
}

// Need returns the grant to ask for. It is only for a use that has Needs.
func (u *Use) Need() grant.Need {
	category, key, _ := strings.Cut(u.Needs[0], ".")
	return grant.Need{Category: category, Key: key, Item: u.Scope.Entry()}
}

// Name is what messages call the API: a CDP method goes without its session.
func (u *Use) Name() string { return strings.TrimPrefix(u.API, behavior.Session+".") }

// CDPMethod returns the method of the protocol that is called, as in "Page.navigate", or "".
func (u *Use) CDPMethod() string {
	if method, ok := strings.CutPrefix(u.API, behavior.Session+"."); ok && strings.Count(method, ".") == 1 && u.Site != nil {
		return method
	}
	return ""
}

// A BlindSpot is a place past which the analysis cannot see.
type BlindSpot struct {
	// Categories are those of the grants that may be used there; nil stands for all.
	Categories []string
	Reason     string
	Site       behavior.Site
	// Trail leads to it. It is nil for one that concerns the whole package.
	Trail *behavior.Trail
	Cause Cause
	// Import is the specifier of a Dependency.
	Import string
}

// A Cause sorts blind spots by what lies beyond them.
type Cause uint8

// The causes.
const (
	OwnCode    Cause = iota // code of the package that could not be followed
	Dependency              // code of another package
	Program                 // what a program does once it is started
	Setting                 // the user may set another host or folder than the default
)

func (u *Usage) sees(category string) bool {
	return !slices.ContainsFunc(u.Blind, func(spot BlindSpot) bool {
		return spot.Categories == nil || slices.Contains(spot.Categories, category)
	})
}
