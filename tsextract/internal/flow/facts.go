package flow

import (
	"cmp"
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// facts are what the tests on the way to some point have established. They are about arguments and not
// about variables, so a guard holds for every copy of what it tested. Nil knows nothing, and is the top
// of the lattice. Facts are immutable, and two paths share the start of each list.
type facts struct {
	guards     []fact
	conditions []condition
	settings   []settingTest
	// probed holds the parts of a host's context whose existence the code has looked into.
	probed []behavior.Path
	// tools holds, in a hook, the only names that the tool can have. Nil means any.
	tools []string
}

var noFacts facts

func (f *facts) orNone() *facts { return cmp.Or(f, &noFacts) }

func (f *facts) size() int { return len(f.orNone().guards) + len(f.orNone().conditions) }

// A fact is what is known of one subject.
type fact struct {
	subject
	// unless, if set, is a condition under which the guards were skipped.
	unless condition
	assurance
}

// An assurance is what guards have done about each hazard of a subject. A hazard that is cleared is
// also doubted, and one that is doubted is also tested.
type assurance struct {
	// cleared is proved absent.
	cleared hazard.Set
	// doubted is absent if the guards that are undecided are right.
	doubted hazard.Set
	// tested is what some guard was meant to stop, and blame the worst of those guards.
	tested hazard.Set
	blame  flaw
	// failed is what the guard at failedAt would have cleared, on the branch where it has failed.
	failed   hazard.Set
	failedAt ast.Node
	// escaped says that this branch has done something that is not followed, and that may stop the code.
	escaped bool
}

// A flaw is what would be wrong with a guard, if one of some hazards were still live at a sink.
type flaw struct {
	kind  behavior.Flaw
	at    ast.Node
	about hazard.Set
}

// worse prefers the later of two guards with one kind of flaw.
func (f flaw) worse(other flaw) flaw {
	switch {
	case other.kind > f.kind:
		return other
	case f.kind == other.kind && f.at != other.at && lastOf(f.at, other.at) == other.at:
		return other
	case f.kind == other.kind && f.at == other.at && other.about > f.about:
		return other
	default:
		return f
	}
}

// lastOf returns the node that ends later or, of two that end together, the inner one. Either may be nil.
func lastOf(a, b ast.Node) ast.Node {
	if a == nil || b == nil || a == b {
		return cmp.Or(a, b)
	}
	if endA, endB := syntax.End(a), syntax.End(b); endB > endA || endB == endA && syntax.Start(b) > syntax.Start(a) {
		return b
	}
	return a
}

func proved(hazards hazard.Set) assurance {
	if hazards&hazard.Path == hazard.Path {
		hazards |= hazard.Reading
	}
	return assurance{cleared: hazards, doubted: hazards, tested: hazards}
}

// checked is proved, by a test that is meant as a guard.
func checked(hazards hazard.Set) assurance {
	return proved(hazards).and(refuted(flaw{kind: behavior.Insufficient, about: hazards}))
}

func undecided(hazards hazard.Set, at ast.Node) assurance {
	return assurance{doubted: hazards}.and(refuted(flaw{behavior.Insufficient, at, hazards}))
}

func refuted(wrong flaw) assurance {
	if wrong.about == 0 {
		return assurance{}
	}
	return assurance{tested: wrong.about, blame: wrong}
}

// and is the meet: what holds when both do.
func (a assurance) and(b assurance) assurance {
	if a.doubted|a.tested|a.failed == 0 {
		return b
	}
	return assurance{
		cleared: a.cleared | b.cleared, doubted: a.doubted | b.doubted, tested: a.tested | b.tested, blame: a.blame.worse(b.blame),
		failed: a.failed | b.failed, failedAt: lastOf(a.failedAt, b.failedAt), escaped: a.escaped || b.escaped,
	}
}

// join is what holds when either does. A guard counts only if it lies on both ways.
func (a assurance) join(b assurance) assurance {
	either := a.and(b)
	either.cleared, either.doubted, either.tested = a.cleared&b.cleared, a.doubted&b.doubted, a.tested&b.tested
	if either.tested == 0 {
		either.blame = flaw{}
	}
	return either
}

// withFailed narrows the failure.
func (a assurance) withFailed(failed hazard.Set) assurance {
	a.failed = failed
	if failed == 0 {
		a.failedAt, a.escaped = nil, false
	}
	return a
}

// A condition is the outcome of a test that the code may make again:
//
//	if (action === "save") check(file);
//	if (action === "save") write(file);
type condition struct {
	// The test is of an argument, or else of what a variable or a field held.
	argument string
	held     location
	// equals is the text that it was compared with. For a test of its truth, that is "".
	equals string
	holds  bool
}

// A location is a variable or a field of a record, for as long as it holds one value.
type location struct {
	slot  int
	field string
	value **atom
}

// isImpossible reports whether the facts have one location both true and false.
func (f *facts) isImpossible() bool {
	return slices.ContainsFunc(f.orNone().conditions, func(c condition) bool {
		return c.held.slot != 0 && f.rulesOut(&c)
	})
}

// rulesOut takes pointers, since copies of conditions were a fifth of the analysis of some servers.
func (f *facts) rulesOut(c *condition) bool {
	for i := range f.conditions {
		if c.contradicts(&f.conditions[i]) {
			return true
		}
	}
	return false
}

func (c *condition) contradicts(other *condition) bool {
	if !c.holds && !other.holds || c.held.value != other.held.value || c.argument != other.argument || c.held != other.held {
		return false
	}
	if c.equals == other.equals {
		return c.holds != other.holds
	}
	return c.holds && other.holds && c.equals != "" && other.equals != ""
}

// A settingTest is the outcome of a test of something that the user controls, and the caller does not.
type settingTest struct {
	at    ast.Node
	holds bool
	// isDefault says that it goes this way while nothing is configured. Neither way has it if that is not known.
	isDefault bool
}

// knowing returns the facts about one subject.
func knowing(s subject, a assurance) *facts {
	if a == (assurance{}) {
		return nil
	}
	if s.form == hostOf {
		const decided = hazard.Host | hazard.Leading
		ofURL := a.withFailed(a.failed & decided)
		ofURL.cleared, ofURL.doubted, ofURL.tested = a.cleared&decided, a.doubted&decided, a.tested&decided
		s.cut = nil
		return &facts{guards: []fact{{subject: s, assurance: a}, {subject: s.whole(), assurance: ofURL}}}
	}
	return &facts{guards: []fact{{subject: s, assurance: a}}}
}

func supposing(c condition) *facts { return &facts{conditions: []condition{c}} }

// on returns what is known of a subject.
func (f *facts) on(s subject) assurance { return f.onUnless(&s, &condition{}) }

// onUnless returns what is known of a subject, supposing that a condition is false.
func (f *facts) onUnless(s *subject, unless *condition) (known assurance) {
	for i := range f.orNone().guards {
		entry := &f.guards[i]
		if entry.covers(s) && (entry.unless == condition{} || entry.unless == *unless || f.rulesOut(&entry.unless)) {
			known = known.and(entry.assurance)
		}
	}
	return known
}

// and is the meet. It returns f itself when g adds nothing.
func (f *facts) and(g *facts) *facts {
	if f == nil || g == nil || f == g {
		return cmp.Or(f, g)
	}
	both := facts{f.guards, union(f.conditions, g.conditions), union(f.settings, g.settings), union(f.probed, g.probed), f.tools}
	if g.tools != nil && (f.tools == nil || len(g.tools) < len(f.tools)) {
		both.tools = g.tools
	}
	for _, added := range g.guards[sharedStart(f.guards, g.guards):] {
		i := indexOfKey(both.guards, &added)
		if i < 0 {
			both.guards = append(writable(both.guards, f.guards, 2), added)
		} else if met := both.guards[i].and(added.assurance); met != both.guards[i].assurance {
			both.guards = writable(both.guards, f.guards, 0)
			both.guards[i].assurance = met
		}
	}
	if len(both.guards) > maxGuards && len(both.guards) > len(f.guards) {
		both.guards = trimmed(both.guards)
	}
	if len(both.conditions) > maxConditions {
		both.conditions = both.conditions[len(both.conditions)-maxConditions/2:]
	}
	return f.unlessChanged(both)
}

// Past these counts, the oldest facts that no guard has established are forgotten, and then those about pieces.
const (
	maxGuards     = 16
	maxConditions = 12
)

func trimmed(guards []fact) []fact {
	recent := len(guards) - maxGuards/2
	isSpare := func(entry fact) bool {
		return entry.blame.kind == behavior.Unguarded || entry.cut != nil && len(guards) > 2*maxGuards
	}
	return append(slices.Clip(without(guards[:recent], isSpare)), guards[recent:]...)
}

func indexOfKey(guards []fact, entry *fact) int {
	for i := range guards {
		if guards[i].name == entry.name && guards[i].subject == entry.subject && guards[i].unless == entry.unless {
			return i
		}
	}
	return -1
}

// join returns what holds when either does. It returns f itself when that is all of f.
func (f *facts) join(g *facts) *facts {
	if f == g {
		return f
	}
	x, y := f.orNone(), g.orNone()
	either := facts{conditions: common(x.conditions, y.conditions), settings: common(x.settings, y.settings), probed: common(x.probed, y.probed)}
	if x.tools != nil && y.tools != nil {
		either.tools = union(x.tools, y.tools)
	}
	shared := sharedStart(x.guards, y.guards)
	var rest []fact
	if shared < len(x.guards) || shared < len(y.guards) {
		rest = joinGuards(x, y, shared)
	}
	either.guards = x.guards
	if !slices.Equal(rest, x.guards[shared:]) {
		either.guards = slices.Concat(x.guards[:shared], rest)
	}
	if len(either.guards) > max(maxGuards, len(x.guards)) {
		either.guards = trimmed(either.guards)
	}
	return f.unlessChanged(either)
}

// maxCorrelated bounds the facts that one join keeps for where a condition does not hold.
const maxCorrelated = 6

// joinGuards returns what two ways agree on, after the facts that they share. A guard that lies on only
// one is kept too, for where a condition rules out the other.
func joinGuards(x, y *facts, shared int) (joined []fact) {
	combine, correlated := joinFor(x, y), 0
	parting := slices.Concat(missing(x.conditions, y.conditions), missing(y.conditions, x.conditions))
	joined = make([]fact, 0, len(x.guards)-shared)
	for _, entries := range [...][]fact{x.guards[shared:], y.guards[shared:]} {
		for _, entry := range entries {
			if indexOfKey(joined, &entry) >= 0 || entry.cut != nil && entry.tested == 0 { // the failure of a piece ends at a join
				continue
			}
			always, candidates := combine(x.on(entry.subject), y.on(entry.subject)), parting
			if entry.unless != (condition{}) {
				candidates = []condition{entry.unless}
			} else if always != (assurance{}) {
				joined = append(joined, fact{subject: entry.subject, assurance: always})
			}
			if entry.blame.kind == behavior.Unguarded || entry.cut != nil || entry.cleared&^always.cleared == 0 && entry.tested&^always.tested == 0 {
				continue
			}
			for _, unless := range candidates {
				kept := fact{subject: entry.subject, unless: unless}
				if correlated >= maxCorrelated || unless.argument == entry.name || indexOfKey(joined, &kept) >= 0 {
					continue
				}
				switch a, b := x.onUnless(&entry.subject, &unless), y.onUnless(&entry.subject, &unless); {
				case slices.Contains(x.conditions, unless):
					kept.assurance = b.withFailed(0)
				case slices.Contains(y.conditions, unless):
					kept.assurance = a.withFailed(0)
				default:
					kept.assurance = combine(a, b).withFailed(0)
				}
				if kept.cleared != always.cleared || kept.tested != always.tested {
					joined, correlated = append(joined, kept), correlated+1
				}
			}
		}
	}
	return joined
}

// joinFor returns how to join the assurances of two ways. If a setting chooses between them, what counts
// is the way that is taken by default, since to turn a guard off is the user's choice. A guard that lies
// only on the other way is undecided:
//
//	if (!process.env.ALLOW_ANY) check(file); // proved
//	if (process.env.ROOT) check(file);       // undecided
func joinFor(x, y *facts) func(a, b assurance) assurance {
	for _, test := range missing(x.settings, y.settings) {
		for _, other := range missing(y.settings, x.settings) {
			if test.at == other.at && test.holds != other.holds {
				return func(a, b assurance) assurance {
					return a.join(b).and(a.underSetting(test, b)).and(b.underSetting(other, a))
				}
			}
		}
	}
	return assurance.join
}

func (a assurance) underSetting(test settingTest, otherwise assurance) assurance {
	switch {
	case test.isDefault:
		return a
	case a.blame.at == nil: // no guard, but a value that is missing
		return assurance{}
	case a.doubted&^otherwise.doubted != 0:
		a.blame = a.blame.worse(flaw{behavior.Optional, a.blame.at, a.doubted})
	}
	a.cleared = 0
	return a
}

// since returns what has been learnt after an earlier point.
func (f *facts) since(earlier *facts) *facts {
	if f == nil || f == earlier {
		return nil
	}
	e := earlier.orNone()
	learnt := facts{missing(f.guards, e.guards), missing(f.conditions, e.conditions), missing(f.settings, e.settings), missing(f.probed, e.probed), f.tools}
	if slices.Equal(f.tools, e.tools) {
		learnt.tools = nil
	}
	return f.unlessChanged(learnt)
}

// revised returns the facts with each assurance changed. One that becomes empty is dropped.
func (f *facts) revised(change func(fact) assurance) *facts {
	if f == nil {
		return nil
	}
	result := *f
	for i, entry := range f.guards {
		if changed := change(entry); changed != entry.assurance {
			result.guards = writable(result.guards, f.guards, 0)
			result.guards[i].assurance = changed
		}
	}
	if !identical(result.guards, f.guards) {
		result.guards = slices.DeleteFunc(result.guards, func(entry fact) bool { return entry.assurance == assurance{} })
	}
	return f.unlessChanged(result)
}

func (f *facts) hasFailure() bool {
	return slices.ContainsFunc(f.orNone().guards, func(entry fact) bool { return entry.failed != 0 })
}

// withoutFailureAt forgets that one test has failed.
func (f *facts) withoutFailureAt(test ast.Node) *facts {
	return f.revised(func(entry fact) assurance {
		if entry.failedAt == test {
			return entry.withFailed(0)
		}
		return entry.assurance
	})
}

// ofFailures returns what some function makes of each guard that has failed, and no other fact.
func (f *facts) ofFailures(conclude func(failure fact) assurance) *facts {
	var concluded facts
	for _, entry := range f.orNone().guards {
		if entry.failed == 0 {
			continue
		}
		entry.assurance = conclude(entry)
		if entry.assurance != (assurance{}) {
			concluded.guards = append(concluded.guards, entry)
		}
	}
	return noFacts.unlessChanged(concluded)
}

// failures returns the guards that have failed.
func (f *facts) failures() *facts {
	return f.ofFailures(func(failure fact) assurance { return assurance{failed: failure.failed, failedAt: failure.failedAt} })
}

// failedSince returns the guards that have failed after an earlier point.
func (f *facts) failedSince(earlier *facts) *facts {
	return f.ofFailures(func(failure fact) assurance {
		return assurance{failedAt: failure.failedAt}.withFailed(failure.failed &^ earlier.on(failure.subject).failed)
	})
}

// blamed gives a flaw to each guard that has failed.
func (f *facts) blamed(kind behavior.Flaw) *facts {
	return f.ofFailures(func(failure fact) assurance {
		return refuted(flaw{kind, failure.failedAt, failure.failed & hazard.Any})
	})
}

// undecidedFailures is for where the failure of a guard goes into something that is not worked out.
func (f *facts) undecidedFailures() *facts {
	return f.ofFailures(func(failure fact) assurance { return undecided(failure.failed&hazard.Any, failure.failedAt) })
}

// bearingOn returns the facts that are worth keeping with an atom. Text that is put together is no
// guard's answer, so it needs only those about the arguments in it.
func (f *facts) bearingOn(a *atom) *facts {
	if !a.isComputed || a.truth != truthy {
		return f
	}
	kept := *f
	kept.guards = without(f.guards, func(entry fact) bool {
		return entry.doubted|entry.tested == 0 || !slices.ContainsFunc(a.parts, func(p part) bool { return p.isTaint() && entry.covers(&p.taint.subject) })
	})
	if !a.isTainted() {
		kept.conditions = nil
	}
	return f.unlessChanged(kept)
}

// withSettings replaces the tests of settings.
func (f *facts) withSettings(settings []settingTest) *facts {
	changed := *f.orNone()
	changed.settings = settings
	return f.unlessChanged(changed)
}

// unlessChanged returns f in place of an equal copy, so that sharing shows in a comparison of pointers.
func (f *facts) unlessChanged(g facts) *facts {
	old := f.orNone()
	switch {
	case len(g.guards)+len(g.conditions)+len(g.settings)+len(g.probed)+len(g.tools) == 0:
		return nil
	case identical(g.guards, old.guards) && identical(g.conditions, old.conditions) && identical(g.settings, old.settings) &&
		identical(g.probed, old.probed) && identical(g.tools, old.tools):
		return f
	default:
		return new(g)
	}
}

// common returns what is given whichever alternative a value is.
func (v value) common() *facts {
	if len(v) == 0 {
		return nil
	}
	known := v[0].given
	for _, a := range v[1:] {
		known = known.join(a.given)
	}
	return known
}
