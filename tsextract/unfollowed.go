package tsextract

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// unfollowed returns a gap for the tools whose handlers are not the package's own code, one for each place
// that they come from.
func unfollowed(code *model.Code) []model.Gap {
	var origins []string
	byOrigin := map[string][]*model.Definition{}
	for _, d := range code.Of(model.Tool) {
		if d.Handler == nil || d.Handler.Origin == "" || d.Name.Str() == "" {
			continue
		}
		// A dependency's function that stands before a tool of the package's own is a wrapper, and is followed.
		if isOwn := d.Span.IsValid() && !npm.IsDependency(d.Span.File.Path); d.Handler.InDependency && isOwn && d.Name.Provenance != jsontree.Computed {
			continue
		}
		if byOrigin[d.Handler.Origin] == nil {
			origins = append(origins, d.Handler.Origin)
		}
		byOrigin[d.Handler.Origin] = append(byOrigin[d.Handler.Origin], d)
	}
	gaps := make([]model.Gap, len(origins))
	for i, origin := range origins {
		first := byOrigin[origin][0]
		gaps[i] = model.Gap{
			Cause: model.NotFollowed, Span: first.Span,
			Message: fmt.Sprintf("the handler of %s is not followed, so what it does is not checked: it comes from %s", first, origin),
			Help:    "review that code by reading it, or pass a function that is written in this repository",
		}
		if first.Handler.InDependency {
			gaps[i].Help = "lint that package too"
		}
		if !first.Span.IsValid() || npm.IsDependency(first.Span.File.Path) {
			gaps[i].Span = code.Sources[0].Top()
		}
		if more := len(byOrigin[origin]) - 1; more > 0 {
			gaps[i].Message += fmt.Sprintf("; the same goes for %d more", more)
		}
	}
	return gaps
}
