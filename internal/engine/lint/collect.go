package lint

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/driver"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/excerpt"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A collector turns diagnostics into findings that are fit to show. Every finding passes through it,
// so this is where the user's settings apply and where credentials are masked.
type collector struct {
	pkg      *analyzers.Package
	code     *model.Code
	comments *suppress.Set
	masker   func() *secret.Masker
	hashes   excerpt.Hasher
	home     source.Span
	quota    quota
	// admit may change a finding before the settings apply, or drop it. It is nil to take all as they are.
	admit func(*finding.Finding) bool

	shown, hidden []finding.Finding
	faults        faults // all that was found
	// The causes that the shown findings name, and those that the hidden ones do.
	shownCauses, hiddenCauses causes
}

func newCollector(l *run, admit func(*finding.Finding) bool) *collector {
	return &collector{
		pkg: l.pkg, code: resultOf(l, analyzers.Code), comments: cmp.Or(resultOf(l, analyzers.Suppressions), suppress.In(nil)), masker: sync.OnceValue(l.masker),
		hashes: excerpt.Hasher{}, home: homeOf(l.pkg), admit: admit,
		faults: faults{}, shownCauses: causes{}, hiddenCauses: causes{},
	}
}

func (c *collector) add(r *rule.Rule, outcome driver.Outcome) {
	details, _ := outcome.Result.([]rule.Detail) // nil if the rule broke
	listed, unlisted := map[finding.Severity]int{}, map[finding.Severity]int{}
	for at, diagnostic := range outcome.Diagnostics {
		found := c.findingOf(diagnostic, details[at])
		span := c.pkg.Positions.Span(diagnostic.Pos, diagnostic.End).Or(c.home)
		if isUncertain(c.code, r, &found, span) {
			found.Severity = finding.Warning
		}
		if c.admit != nil && !c.admit(&found) {
			continue
		}
		c.faults.add(&found)
		var leftNothing bool
		found.SaysUnchecked, leftNothing = c.leftUnchecked(r, span)
		isOff, level := c.levelOf(&found, leftNothing)
		if c.comments.Hides(r.ID, span) || isOff || c.pkg.Config.Ignores(r.ID, span) {
			c.hiddenCauses.add(r, &found, len(c.hidden))
			c.hidden = append(c.hidden, found)
			continue
		}
		found.Severity = cmp.Or(level, found.Severity)
		if listed[found.Severity] >= minListed && c.quota.isSpent() {
			unlisted[found.Severity]++
			continue
		}
		listed[found.Severity]++
		for i, related := range diagnostic.Related {
			if r.Routed || found.Related[i].IsCause {
				found.Related[i].Excerpt = excerpt.Of(c.pkg.Positions.Span(related.Pos, related.End), c.masker().Span)
			}
		}
		found.Shares = sharesOf(r, details[at].Shares, span, c.masker())
		c.shownCauses.add(r, &found, len(c.shown))
		c.show(found, span)
	}
	for _, severity := range slices.Sorted(maps.Keys(unlisted)) {
		saysUnchecked, _ := c.leftUnchecked(r, c.home)
		c.show(finding.Finding{
			Rule: r.ID, Severity: severity, Location: finding.Locate(c.home), StandsForOthers: true, SaysUnchecked: saysUnchecked,
			Message: fmt.Sprintf("this package has too many findings to list: this rule's other %ss, %d in all, are left out", severity, unlisted[severity]),
			Help:    "fix or ignore some of them; a baseline cannot accept findings that are not listed",
		}, c.home)
	}
}

func (c *collector) show(found finding.Finding, at source.Span) {
	found = masked(found, at, c.masker())
	found.LineHash = c.hashes.LineHash(at)
	c.quota.spend(&found)
	c.shown = append(c.shown, found)
}

// results returns the findings to show, and how many more there would be without the user's settings.
// Neither includes a finding that another explains.
func (c *collector) results() (shown []finding.Finding, hidden int) {
	for _, found := range c.shown {
		// What explains the error of unchecked code is then all that tells of it.
		if by := c.shownCauses.of(found); by != nil && found.SaysUnchecked && found.Severity == finding.Error {
			c.shown[by.index].SaysUnchecked = true
		}
	}
	c.shown = slices.DeleteFunc(c.shown, c.shownCauses.explain)
	c.hidden = slices.DeleteFunc(c.hidden, func(found finding.Finding) bool { return c.shownCauses.explain(found) || c.hiddenCauses.explain(found) })
	return c.shown, len(finding.Sort(c.hidden))
}

// homeOf returns where findings about the package as a whole are shown.
func homeOf(pkg *analyzers.Package) source.Span {
	if pkg.Document != nil {
		return pkg.Document.File.Top()
	}
	name := detect.Home(pkg.Files)
	if file, err := pkg.Files.Read(name); err == nil {
		return file.Top()
	}
	return (&source.File{Path: name}).Top()
}
