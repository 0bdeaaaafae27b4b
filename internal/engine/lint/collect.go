package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/driver"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/excerpt"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A collector turns diagnostics into findings that are fit to show. Every finding passes through it,
// so this is where the user's settings apply and where credentials are masked.
type collector struct {
	pkg      *analyzers.Package
	comments *suppress.Set
	excerpts *excerpt.Taker
	home     source.Span
	quota    quota

	shown, hidden []finding.Finding
	// explained holds, by rule, the places at which a shown finding of another rule names the cause.
	explained map[string][]cause
}

func newCollector(pkg *analyzers.Package, comments *suppress.Set) *collector {
	return &collector{
		pkg: pkg, comments: cmp.Or(comments, suppress.In(nil)), excerpts: excerpt.NewTaker(), home: homeOf(pkg.Files),
		explained: map[string][]cause{},
	}
}

func (c *collector) add(r *rule.Rule, outcome driver.Outcome) {
	details, _ := outcome.Result.([]rule.Detail) // nil if the rule broke
	listed, unlisted := map[finding.Severity]int{}, map[finding.Severity]int{}
	for at, diagnostic := range outcome.Diagnostics {
		found := c.findingOf(diagnostic, details[at])
		span := c.pkg.Positions.Span(diagnostic.Pos, diagnostic.End).Or(c.home)
		if c.comments.Hides(r.ID, span) || c.pkg.Config.Ignores(r.ID, span) {
			c.hidden = append(c.hidden, found)
			continue
		}
		found.Severity = cmp.Or(c.pkg.Config.Severity(r.ID), found.Severity)
		if listed[found.Severity] >= minListed && c.quota.isSpent() {
			unlisted[found.Severity]++
			continue
		}
		listed[found.Severity]++
		if r.Routed {
			for i, step := range diagnostic.Related {
				found.Related[i].Excerpt = c.excerpts.Of(c.pkg.Positions.Span(step.Pos, step.End))
			}
		}
		c.show(found, span)
		for _, id := range r.Explains {
			c.explained[id] = append(c.explained[id], cause{found.Location, found.Severity})
		}
		for _, related := range found.Related {
			if id := related.Explains; id != "" {
				c.explained[id] = append(c.explained[id], cause{related.Location, found.Severity})
			}
		}
	}
	for _, severity := range slices.Sorted(maps.Keys(unlisted)) {
		c.show(finding.Finding{
			Rule: r.ID, Severity: severity, Location: finding.Locate(c.home), StandsForOthers: true,
			Message: fmt.Sprintf("this package has too many findings to list: this rule's other %ss, %d in all, are left out", severity, unlisted[severity]),
			Help:    "mend or ignore some of them; a baseline cannot accept findings that are not listed",
		}, c.home)
	}
}

// causes returns the findings to show, without those that another explains.
func (c *collector) causes() []finding.Finding {
	return slices.DeleteFunc(c.shown, func(found finding.Finding) bool {
		return !found.StandsForOthers && slices.ContainsFunc(c.explained[found.Rule], func(at cause) bool { return at.explains(found) })
	})
}

// A cause is a place at which a shown finding accounts for those of another rule.
type cause struct {
	finding.Location
	severity finding.Severity
}

func (c cause) explains(found finding.Finding) bool {
	isNoGraver := c.severity == finding.Error || c.severity == found.Severity || found.Severity == finding.Note
	return isNoGraver && startsIn(found.Location, c.Location)
}

func startsIn(inner, outer finding.Location) bool {
	start := []int{inner.Line, inner.Column}
	return inner.File == outer.File &&
		slices.Compare([]int{outer.Line, outer.Column}, start) <= 0 && slices.Compare(start, []int{outer.EndLine, outer.EndColumn}) <= 0
}

func (c *collector) show(found finding.Finding, at source.Span) {
	found.Excerpt, found.LineHash = c.excerpts.Of(at), c.excerpts.LineHash(at)
	found = masked(found)
	c.quota.spend(&found)
	c.shown = append(c.shown, found)
}

func masked(found finding.Finding) finding.Finding {
	found.Message, found.Help = showable(found.Message), showable(found.Help)
	for i := range found.Related {
		found.Related[i].Message = showable(found.Related[i].Message)
	}
	// Masking an edit would write asterisks into the user's file, so such a fix is not offered.
	found.Fixes = slices.DeleteFunc(found.Fixes, func(fix finding.Fix) bool {
		return holdsSecret(fix.Title) || slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool { return holdsSecret(edit.Text) })
	})
	return found
}

// maxMessage is in bytes. Only a value quoted from the package makes a message longer.
const maxMessage = 2000

// showable masks a message, and then drops the middle of one that is too long.
func showable(message string) string {
	message = secret.Mask(message)
	if len(message) <= maxMessage {
		return message
	}
	return strings.ToValidUTF8(message[:maxMessage/4]+"…"+message[len(message)-maxMessage/4:], "")
}

func holdsSecret(text string) bool { return secret.Mask(text) != text }

// homeOf returns where findings about the package as a whole are shown.
func homeOf(fsys *files.FS) source.Span {
	name := detect.Home(fsys)
	if file, err := fsys.Read(name); err == nil {
		return file.Top()
	}
	return (&source.File{Path: name}).Top()
}
