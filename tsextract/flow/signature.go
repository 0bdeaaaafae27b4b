package flow

import (
	"hash/maphash"
	"slices"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// maxVisited bounds the atoms of one value that are hashed or copied.
const maxVisited = 400

var seed = maphash.MakeSeed()

// A signature is all that the outcome of a call depends on.
type signature struct {
	hash uint64
	// identity also tells apart objects that have the same content.
	identity uint64
	// firstSlot divides what existed before the call from what was made for it.
	firstSlot int
	// isIsolated says that the call works on copies, and sees no argument that the root has stored.
	isIsolated bool
	hasClosure bool // one whose variables may have changed since an earlier call
	isHarmful  bool // some argument of the root in it can do harm
	carries    []string
	past       []ast.Node // the splices and guards of what it carries
}

// isolate makes a widened call one that every root can share, unless a closure leads out of it.
func (s *signature) isolate() {
	s.isIsolated = !s.hasClosure
	mix(&s.hash, s.isIsolated)
}

type signer struct {
	*interpreter
	signature
	left int
}

func mix[T comparable](into *uint64, item T) {
	*into = (*into^maphash.Comparable(seed, item))*0x9e3779b97f4a7c15 + *into>>29
}

func (in *interpreter) sign(f *function, this value, arguments []value, firstSlot int) signature {
	s := signer{interpreter: in, left: maxVisited}
	s.firstSlot = firstSlot
	s.function(f)
	s.value(this)
	s.values(arguments)
	// Loading differs in what it calls back and stores.
	mix(&s.hash, in.isLoading())
	for _, tool := range in.state.checks.tools() {
		mix(&s.hash, tool)
	}
	mix(&s.hash, in.state.checks.existence())
	mix(&s.identity, s.hash)
	mix(&s.identity, in.root)
	return s.signature
}

func (s *signer) function(f *function) {
	mix(&s.hash, f.node)
	mix(&s.hash, f.scope)
	mix(&s.hash, f.settles)
	s.hasClosure = s.hasClosure || f.scope.layout != nil
}

func (s *signer) values(values []value) {
	mix(&s.hash, len(values))
	for _, v := range values {
		s.value(v)
	}
}

func (s *signer) value(v value) {
	mix(&s.hash, len(v))
	for _, a := range v {
		s.steps++
		if s.left--; s.left < 0 {
			mix(&s.hash, a)
		} else {
			s.atom(a)
		}
	}
}

func (s *signer) atom(a *atom) {
	mix(&s.hash, struct {
		kind           kind
		truth          truth
		precision      precision
		setting, isURL bool
		pattern        *hazard.Pattern
		live           *goja.Object
	}{a.kind, a.truth, a.precision, a.setting, a.isURL, a.pattern, a.live})
	for _, p := range a.parts {
		if !p.isTaint() {
			mix(&s.hash, [...]string{p.constant, p.from})
			continue
		}
		s.taint(&p.taint, s.state.checks.and(a.given))
		mix(&s.hash, p.taint)
	}
	for _, entry := range a.given.beyond(s.state.checks) {
		s.check(entry)
	}
	switch a.kind {
	case numberKind:
		mix(&s.hash, a.number)
	case opaqueKind:
		mix(&s.hash, [...]string{a.api.path, a.api.receiver})
		mix(&s.hash, [...]bool{a.api.own, a.api == hidden[0].api})
		s.values(a.api.made)
		s.values(a.api.bound)
	case functionKind:
		s.function(a.function)
		s.value(a.function.this)
		s.values(a.function.bound)
	case recordKind:
		s.record(s.content(a))
	}
}

func (s *signer) taint(t *taint, known checks) {
	*t = known.settle(*t)
	s.isHarmful = s.isHarmful || t.hazards.Has(hazard.Any)
	mix(&s.hash, known.verdictOn(*t))
	if !slices.Contains(s.carries, t.name) {
		s.carries = append(s.carries, t.name)
	}
	for _, node := range [...]ast.Node{t.spliced, t.flaw.at} {
		if node != nil && !slices.Contains(s.past, node) {
			s.past = append(s.past, node)
		}
	}
	for _, entry := range known {
		if t.hazards.Has(hazard.Members) && entry.name != settingName && (entry.name != t.name || entry.cut == everyArgument) && behavior.Holds(t.name, entry.name) {
			s.check(entry)
		}
	}
}

func (s *signer) check(entry check) {
	mix(&s.hash, [...]any{entry.subject, entry.cleared, entry.verdict, entry.flaw, len(entry.tools)})
}

func (s *signer) record(r *record) {
	if r.id < s.firstSlot {
		mix(&s.identity, r.id)
	}
	mix(&s.hash, r.class)
	mix(&s.hash, r.isList)
	if r.prototype != nil {
		s.function(r.prototype.function)
	}
	for _, f := range r.fields {
		mix(&s.hash, f.name)
		s.value(f.value)
	}
	s.values(r.items)
	s.value(r.rest)
	s.value(r.spread)
}
