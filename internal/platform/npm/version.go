// Package npm reads versions, ranges and dependency lists the way npm does.
package npm

import (
	"strings"

	"deps.dev/util/semver"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// Compare orders two versions. An invalid version comes before every valid one.
func Compare(a, b string) int { return semver.NPM.Compare(a, b) }

// Release returns a version without its prerelease and build suffixes.
func Release(version string) string {
	if i := strings.IndexAny(version, "-+"); i >= 0 {
		return version[:i]
	}
	return version
}

// IsVersion reports whether text is a full version, such as npm publishes.
func IsVersion(text string) bool {
	version, err := semver.NPM.Parse(text)
	return err == nil && !version.IsWildcard() && strings.Count(Release(text), ".") == 2
}

var looseVersion = lazy.Regexp(`^[v=\s]*0*(\d+)\.0*(\d+)\.0*(\d+)(?:-?([0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*))?(?:\+[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*)?\s*$`)

// Clean returns the version that npm publishes for one such as "=1.2.0" or "1.2.0beta", or "" if it refuses.
func Clean(text string) string {
	parts := looseVersion().FindStringSubmatch(text)
	if parts == nil {
		return ""
	}
	return strings.TrimSuffix(strings.Join(parts[1:4], ".")+"-"+parts[4], "-")
}

// A Range is a set of versions.
type Range struct{ constraint *semver.Constraint }

// ParseRange returns false for text that is no range, such as a tag, a path or "workspace:*".
func ParseRange(text string) (Range, bool) {
	constraint, err := semver.NPM.ParseConstraint(text)
	return Range{constraint}, err == nil
}

// Allows reports whether npm would accept the version.
func (r Range) Allows(version string) bool { return r.constraint.Match(version) }

// Floor returns the lowest version that the range allows, or "" when it allows none.
func (r Range) Floor() string {
	floor, err := r.constraint.CalculateMinVersion()
	if err != nil || floor == nil {
		return ""
	}
	return floor.Canon(false)
}

// Overlaps reports whether some version lies in both ranges.
func (r Range) Overlaps(other Range) bool {
	common := r.constraint.Set()
	return common.Intersect(other.constraint.Set()) == nil && !common.Empty()
}

// IsOpenEnded reports whether the range is written as a lower bound and nothing else.
func (r Range) IsOpenEnded() bool {
	bound, ok := strings.CutPrefix(r.constraint.String(), ">")
	return ok && !strings.ContainsAny(strings.TrimLeft(bound, "= "), " |")
}
