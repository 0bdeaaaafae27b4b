package flow

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// checks are what the tests so far have established. They are about arguments, not variables, so a
// guard holds for every copy of what it tested, in any function.
type checks []check

type check struct {
	subject
	cleared hazard.Set
	verdict
	flaw  flaw
	tools []string // with the subject hookTool: the names that it may have
}

// A flaw is what would be wrong with a guard, if the value were still harmful at its sink.
type flaw struct {
	kind behavior.Flaw
	at   ast.Node
}

func (f flaw) worse(other flaw) flaw {
	if other.kind > f.kind {
		return other
	}
	return f
}

// Subjects that are no arguments. With settingName, cut is a test of a setting, and cleared tells
// which way it went.
const (
	hookToolName = "\x00tool"
	settingName  = "\x00setting"
)

func (c checks) find(s subject) int {
	return slices.IndexFunc(c, func(entry check) bool { return entry.subject == s })
}

// and returns what holds when both do. It returns c itself when other adds nothing.
func (c checks) and(other checks) checks {
	if len(c) == 0 || identical(c, other) {
		return other
	}
	result, other := c, other[c.sharedStart(other):]
	for n, added := range other {
		i := result.find(added.subject)
		if i < 0 {
			result = append(writable(result, c, len(other)-n), added)
			continue
		}
		merged := result[i]
		merged.cleared, merged.flaw = merged.cleared|added.cleared, merged.flaw.worse(added.flaw)
		merged.verdict = merged.and(added.verdict)
		if len(added.tools) < len(merged.tools) {
			merged.tools = added.tools
		}
		if !merged.equals(result[i]) {
			result = writable(result, c, 0)
			result[i] = merged
		}
	}
	return result
}

func (c check) equals(other check) bool {
	return c.subject == other.subject && c.cleared == other.cleared && c.verdict == other.verdict && c.flaw == other.flaw && slices.Equal(c.tools, other.tools)
}

// or returns what holds when either does: the hazards that both have cleared, and the flaws of both.
// Where a setting chooses between the two, a guard on one side counts: turning it off is the user's choice.
func (c checks) or(other checks) checks {
	if identical(c, other) {
		return c
	}
	shared := c.sharedStart(other)
	for _, entry := range c[shared:] {
		if entry.name != settingName {
			continue
		}
		if i := other.find(entry.subject); i >= 0 && other[i].cleared != entry.cleared {
			return c.and(other).without(func(e check) bool {
				return e.name == hookToolName || e.name == settingName && (e.subject == entry.subject || c.find(e.subject) < 0 || other.find(e.subject) < 0)
			})
		}
	}
	a, b := way{c, c.failsAlone(other)}, way{other, other.failsAlone(c)}
	result := make(checks, 0, 16) // on the stack, since it mostly turns out to equal c
	for _, entry := range c[shared:] {
		var twin check
		if i := other.find(entry.subject); i >= 0 {
			twin = other[i]
		}
		entry.cleared, entry.flaw = c.clears(entry.subject)&other.clears(entry.subject), entry.flaw.worse(twin.flaw)
		if a.refused || b.refused || entry.verdict != (verdict{}) || twin.verdict != (verdict{}) {
			entry.verdict = meet(entry.subject, a, b)
		}
		if entry.tools == nil || twin.tools == nil {
			entry.tools = nil
		} else {
			entry.tools = slices.Compact(slices.Sorted(slices.Values(slices.Concat(entry.tools, twin.tools))))
		}
		if entry.saysAnything() {
			result = append(result, entry)
		}
	}
	for _, entry := range other[shared:] {
		if c.find(entry.subject) >= 0 {
			continue
		}
		entry.cleared, entry.tools = entry.cleared&c.clears(entry.subject), nil
		if a.refused || entry.verdict != (verdict{}) {
			entry.verdict = meet(entry.subject, a, b)
		}
		if entry.saysAnything() {
			result = append(result, entry)
		}
	}
	switch {
	case len(result) == 0:
		return c[:shared]
	case slices.EqualFunc(c[shared:], result, check.equals):
		return c
	default:
		return slices.Concat(c[:shared], result)
	}
}

// sharedStart counts the checks with which both begin. New ones are added at the end, so two paths
// share those from before they parted.
func (c checks) sharedStart(other checks) (count int) {
	most := min(len(c), len(other))
	if identical(c[:most], other[:most]) {
		return most
	}
	for count < most && c[count].equals(other[count]) {
		count++
	}
	return count
}

func (c check) saysAnything() bool {
	return c.cleared != 0 || c.verdict != (verdict{}) || c.flaw.kind > behavior.Insufficient || c.tools != nil
}

// covers reports whether a check holds for a subject. What an argument lacks, its plain pieces lack.
func (c check) covers(s subject) bool {
	return c.subject == s || c.name == s.name && c.cut == nil && s.cut != decodedOnce && s.cut != linkTarget
}

func (c check) speaksFor(t taint) bool {
	return c.subject == t.subject || c.name == t.name && c.cut == nil && !t.is(decoded) || c.name == "" && c.cut == everyArgument
}

// clears returns what is ruled out for a subject.
func (c checks) clears(s subject) (cleared hazard.Set) {
	for _, entry := range c {
		if entry.covers(s) {
			cleared |= entry.cleared
		}
	}
	return cleared
}

func (c checks) without(drop func(check) bool) checks {
	if !slices.ContainsFunc(c, drop) {
		return c
	}
	var kept checks
	for i, entry := range c {
		if !drop(entry) {
			kept = append(slices.Grow(kept, len(c)-i), entry)
		}
	}
	return kept
}

// since returns what has been learnt after an earlier point.
func (c checks) since(earlier checks) checks {
	shared := c.sharedStart(earlier)
	return c[shared:].without(func(entry check) bool { return slices.ContainsFunc(earlier[shared:], entry.equals) })
}

// peculiar returns what a value must remember of its path once that has met others: what only it has
// established, and the guards that failed on it.
func (c checks) peculiar(merged checks) checks {
	if !slices.ContainsFunc(c, check.mayHaveFailed) {
		return c.since(merged)
	}
	return c.without(func(entry check) bool { return !entry.mayHaveFailed() && slices.ContainsFunc(merged, entry.equals) })
}

// beyond is since, apart from settings.
func (c checks) beyond(earlier checks) checks { return c.since(earlier).without(check.isSetting) }

func (c check) isSetting() bool { return c.name == settingName }

// settle applies the checks to a taint.
func (c checks) settle(t taint) taint {
	for _, entry := range c {
		switch {
		case entry.speaksFor(t):
			t.hazards, t.flaw = t.hazards&^entry.cleared, t.flaw.worse(entry.flaw)
		case entry.cleared.Has(hazard.Members) && entry.cut == nil && behavior.Holds(entry.name, t.name):
			t.hazards = 0
		}
	}
	return t
}

// blamed gives a flaw to each guard that has failed, at its own place unless the flaw has one.
func (c checks) blamed(with flaw) (flaws checks) {
	for _, entry := range c {
		if entry.flaw.kind == behavior.Ignored {
			flaws = append(flaws, check{subject: entry.subject, flaw: flaw{with.kind, cmp.Or(with.at, entry.flaw.at)}})
		}
	}
	return flaws
}

func (c checks) hasSetting() bool {
	return slices.ContainsFunc(c, check.isSetting)
}

func (c checks) tools() []string {
	if i := c.find(subject{name: hookToolName}); i >= 0 {
		return c[i].tools
	}
	return nil
}

// common returns what is given whichever alternative a value is.
func (v value) common() checks {
	if len(v) == 0 {
		return nil
	}
	known := v[0].given
	for _, a := range v[1:] {
		known = known.or(a.given)
	}
	return known
}
