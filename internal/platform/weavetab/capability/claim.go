package capability

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Status is how a grant compares with the code. Its value is the word that reports use.
type Status string

// The statuses.
const (
	Used       Status = "used"
	Unused     Status = "unused"
	TooBroad   Status = "too broad"
	Undeclared Status = "undeclared"
	// Unverified is for a grant of which no use was found, while one could have gone unseen.
	Unverified Status = "unverified"
)

// A Claim is a flag that is granted, or one entry of a list.
type Claim struct {
	Grant  grant.Grant
	Item   string
	Span   source.Span
	Status Status
	// Enough lists the entries that would do in place of one that is too broad.
	Enough []string
}

// Claims judges the grants that are not about registrations.
func (u *Usage) Claims(grants *grant.Set) []Claim {
	var claims []Claim
	justified := u.scopesByGrant()
	for _, g := range grants.Grants {
		if !g.Value.Truthy() || isRegistration(g) || g.String() == "config.default" {
			continue
		}
		names, scopes := namesOf(g), map[Scope]bool{}
		// A bare word of the legacy list stands for its whole category.
		isWord := grants.IsLegacy() && !strings.Contains(g.Span.Text(), ".")
		for name, found := range justified {
			if slices.Contains(names, name) || isWord && strings.HasPrefix(name, g.Category+".") {
				maps.Copy(scopes, found)
			}
		}
		isCertain := sync.OnceValue(func() bool {
			return u.sees(g.Category) && holdsAny(judged(), names) && !holdsAny(u.suspected(), names)
		})
		if g.Value.Kind == jsontree.Array && !grants.IsLegacy() {
			claims = append(claims, judgeList(g, scopes, isCertain)...)
			continue
		}
		claim := Claim{Grant: g, Span: g.Span, Status: Used}
		delete(scopes, ownFolder{})
		if len(scopes) == 0 {
			claim.Status = idle(isCertain)
		}
		claims = append(claims, claim)
	}
	return claims
}

// scopesByGrant returns what is reached by the uses that each grant accounts for.
func (u *Usage) scopesByGrant() map[string]map[Scope]bool {
	scopes := map[string]map[Scope]bool{}
	for _, use := range u.Uses {
		for _, name := range slices.Concat(use.Needs, use.Excuses) {
			if scopes[name] == nil {
				scopes[name] = map[Scope]bool{}
			}
			scopes[name][use.Scope] = true
		}
	}
	return scopes
}

func judgeList(g grant.Grant, scopes map[Scope]bool, isCertain func() bool) []Claim {
	// For each entry, the narrowest entries that would do for what it takes in; "" where that is not known.
	enough, listed := map[string]map[string]bool{}, newList(g.Category, entriesOf(g.Value))
	for scope := range scopes {
		for entry := range listed.matching(scope) {
			if enough[entry] == nil {
				enough[entry] = map[string]bool{}
			}
			if scope != (ownFolder{}) || !isBroad(g, entry) {
				enough[entry][scope.Entry()] = true
			}
		}
	}
	var claims []Claim
	for _, entry := range g.Value.Items {
		claim := Claim{Grant: g, Item: entry.Str(), Span: entry.Span, Status: Used}
		switch would := enough[claim.Item]; {
		case claim.Item == "":
			continue
		case len(would) == 0:
			claim.Status = idle(isCertain)
		case !isBroad(g, claim.Item):
			if len(would) == 1 && would[""] {
				claim.Status = Unverified // only a use that could go anywhere may reach it
			}
		case !holdsAny(would, []string{"", home, "/"}) && isCertain():
			claim.Status, claim.Enough = TooBroad, slices.Sorted(maps.Keys(would))
		}
		claims = append(claims, claim)
	}
	return claims
}

// idle is the status of a grant of which no use was found.
func idle(isCertain func() bool) Status {
	if isCertain() {
		return Unused
	}
	return Unverified
}

func isBroad(g grant.Grant, entry string) bool {
	if g.Category == "network" {
		return isEveryHost(entry)
	}
	return isEverywhere(entry)
}

func holdsAny(set map[string]bool, names []string) bool {
	return slices.ContainsFunc(names, func(name string) bool { return set[name] })
}

func (u *Use) touches(category string) bool {
	return slices.ContainsFunc(slices.Concat(u.Needs, u.Excuses), func(name string) bool { return strings.HasPrefix(name, category+".") })
}

// namesOf returns the names that uses have for a grant.
func namesOf(g grant.Grant) []string {
	names := []string{g.String()}
	for name, keys := range listKeys {
		if strings.HasPrefix(name, g.Category+".") && slices.Contains(keys, g.Key) {
			names = append(names, name)
		}
	}
	return names
}

// judged holds the grants that some API calls for first. Of any other, the meaning is the author's.
var judged = sync.OnceValue(func() map[string]bool {
	names := map[string]bool{domains: true, readFiles: true, writeFiles: true}
	for _, asked := range demands {
		if len(asked.needs) > 0 {
			names[asked.needs[0]] = true
		}
	}
	for _, method := range host.ExtensionMethods {
		names["extension."+method.Flags[0]] = true
	}
	return names
})
