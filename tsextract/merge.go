package tsextract

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// mergeServers joins what several entries define. Each keeps scopes of its own, and what an earlier one has
// shown is not repeated.
func mergeServers(runs []serverRun) *model.Code {
	type identity struct {
		kind model.Kind
		name string
		at   source.Span
	}
	all, known, scopes := &model.Code{}, map[identity]bool{}, 0
	served := map[identity]bool{}
	for _, run := range runs {
		for _, d := range run.Definitions {
			served[identity{d.Kind, d.Name.Str(), d.Span}] = served[identity{d.Kind, d.Name.Str(), d.Span}] || !d.Inferred
		}
	}
	for _, run := range runs {
		run.Definitions = slices.DeleteFunc(run.Definitions, func(d *model.Definition) bool {
			id := identity{d.Kind, d.Name.Str(), d.Span}
			return known[id] || d.Inferred && served[id] // what a real start shows is the better one
		})
		first := scopes
		for _, d := range run.Definitions {
			known[identity{d.Kind, d.Name.Str(), d.Span}] = true
			d.Scope += first
			scopes = max(scopes, d.Scope+1)
		}
		run.Servers = slices.DeleteFunc(run.Servers, func(server model.Server) bool {
			return len(run.Definitions) == 0 && slices.ContainsFunc(all.Servers, func(other model.Server) bool {
				return other.Span == server.Span && (other.Stdio || !server.Stdio)
			})
		})
		for i := range run.Servers {
			run.Servers[i].Scope += first
			scopes = max(scopes, run.Servers[i].Scope+1)
		}
		run.Gaps = slices.DeleteFunc(run.Gaps, func(gap model.Gap) bool {
			return slices.ContainsFunc(all.Gaps, func(other model.Gap) bool { return other.Span == gap.Span && other.Message == gap.Message })
		})
		all.Merge(run.Code)
	}
	return all
}
