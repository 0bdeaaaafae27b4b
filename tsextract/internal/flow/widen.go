package flow

import (
	"hash/maphash"
	"slices"
	"strconv"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// maxInputDepth is in records. A deeper one is no input of a summary, unless it holds an argument.
const maxInputDepth = 3

// An input is all that a summary depends on: a call, widened and copied into an interpreter of its own.
type input struct {
	callee    *interpreter
	entry     state
	function  *function
	this      value
	arguments []value
	// isHarmless says that no guard in the call matters, and so nor does what a guard may depend on.
	isHarmless bool
	// key is the same for equal inputs.
	key uint64

	// These pair what the callee can change with the caller's originals. Equal inputs have the same order.
	records []pair[*record]
	scopes  []pair[*scope]
	slots   []pair[int]
	aliases aliases
	// twins pairs each record that was left out with the copy that stands for it too.
	twins []pair[*record]
}

type pair[T any] struct{ original, copy T }

// addsTo reports whether a recursive call can find what the call in progress cannot: it has an argument,
// and in some parameter a feature that the other lacks there.
//
//	function run(line, isRetry) { isRetry ? exec(line) : run(line, true); }
func (in *interpreter) addsTo(outer, given *input) bool {
	for i, v := range given.arguments {
		if !given.isHarmless && addsFeature(in.featuresOf(given, v), in.featuresOf(outer, argument(outer.arguments, i))) {
			return true
		}
	}
	return false
}

// featuresOf takes the arguments in a parameter as one, and a word as a feature too.
func (in *interpreter) featuresOf(given *input, parameter value) (found []feature) {
	for _, a := range parameter {
		if spelt, isConstant := a.constant(); isConstant || a.kind == booleanKind {
			found = append(found, feature{word: spelt, kind: a.kind, truth: a.truth})
		}
	}
	for _, f := range in.features(given.entry, []value{parameter}, false) {
		f.argument = ""
		found = append(found, f)
	}
	return found
}

// widenCall forgets what tells many calls of one function apart: data, wording, and the names of
// arguments. It keeps what a sink, a guard or a permission can depend on.
func (in *interpreter) widenCall(f *function, this value, arguments []value, passed []cell, seesStored bool) *input {
	callee := newInterpreter(in.heap, summaryBudget, in.isLoading)
	callee.cells.seesStored = seesStored
	given, known := &input{callee: callee, isHarmless: in.isHarmless(f, this, arguments)}, in.state.facts
	for _, c := range passed {
		given.isHarmless = given.isHarmless && in.isHarmless(f, value{in.cells.copies[c].holder}, nil)
	}
	callee.learn(noFacts.unlessChanged(facts{probed: known.orNone().probed, tools: known.orNone().tools}))

	t := newTransfer(callee, in.state)
	t.widening = given
	t.convert = func(a *atom, known *facts) value {
		if a.kind == booleanKind && a.given.hasFailure() { // the answer of a guard loses its meaning
			in.learn(a.given.undecidedFailures())
		}
		return widenAtom(a, func(t *taint) {
			*t = known.settle(t)
			original := t.subject
			given.aliases.rename(t)
			if t.hazards.Has(hazard.Members) {
				callee.learn(known.ofMembers(original, t.name))
			} else {
				t.members = memberTypes{}
			}
		})
	}
	given.function, given.this, given.arguments = t.function(f, known), t.value(this, known), t.values(arguments, known)
	h := hasher{interpreter: callee}
	for _, c := range passed {
		copied := in.cells.copies[c]
		content := t.content(in.content(copied.holder), known)
		callee.mutate(callee.holderOf(c, copied.loaded), func(r *record) {
			content.id, content.first, content.isCell = r.id, r.first, true
			*r = *content
		})
		mix(&h.sum, c)
		h.record(content)
	}
	given.entry, given.key = callee.state, h.input(given)
	// Only what is left in the input can be changed, and the walk of the hasher has put that in order.
	given.records, given.scopes = inOrder(given.records, h.records), inOrder(given.scopes, h.scopes)
	in.steps, callee.steps = in.steps+callee.steps, 0
	return given
}

// ofMembers returns the facts about the members of an object, under another name for it.
func (f *facts) ofMembers(object subject, name string) (members *facts) {
	for _, entry := range f.orNone().guards {
		if entry.storedBy == object.storedBy && behavior.Holds(object.name, entry.name) && (entry.name != object.name || entry.form == everyMember) {
			known := f.on(entry.subject).withFailed(0)
			entry.name = name + entry.name[len(object.name):]
			members = members.and(knowing(entry.subject, known))
		}
	}
	return members
}

// widenAtom returns what a summary, or a later call, is told of an atom.
func widenAtom(a *atom, change func(*taint)) value {
	switch a.kind {
	case textKind:
		a = a.retaint(func(_ int, t *taint) { change(t) })
		_, isConstant := a.constant()
		switch {
		case a.isHarmful() || a.mayHaveMembers():
			return contexts(a)
		case a.isRequested, len(a.parts) == 0, a.survivesWidening():
			// There are only so many words in a program, and a guard may depend on one: run(file, "strict").
		case !isConstant && len(a.parts) == 1 && !a.isTainted() && a.parts[0] != blank:
		case a.isURL, start(a.parts).constant != "", isFolder(a.parts[0].from), strings.HasSuffix(spell(a.parts), "/"), strings.HasPrefix(a.parts[0].constant, "/"):
			return outline(a)
		default:
			return stale
		}
	case numberKind:
		return stale
	case opaqueKind:
		if isUntraced(a.api.path) && a.api != overflow.api && !a.api.isHidden && a.api.bound == nil && a.api.mayReturn == nil {
			return stale
		}
	}
	return value{a.with(func(a *atom) {
		a.at, a.given, a.ifTested, a.isDoubtful, a.isCaught, a.guise = nil, nil, nil, false, false, guise{}
	})}
}

// survivesWidening reports whether an atom is a flag, a word or an object on the heap, or is not known anyway.
func (a *atom) survivesWidening() bool {
	switch a.kind {
	case textKind:
		_, isConstant := a.constant()
		return isConstant && !a.isComputed && !slices.ContainsFunc(a.parts, part.hasSpace)
	case opaqueKind:
		return a.api == stale[0].api
	case booleanKind:
		return a.given.size() == 0
	default:
		return a.isNullish() || a.kind == liveKind
	}
}

// contexts reduces a text to one alternative for each taint, after as little as tells where it stands.
func contexts(a *atom) (reduced value) {
	for i, p := range a.parts {
		if !p.isTaint() || p.taint.hazards == 0 {
			continue
		}
		var parts []part
		switch before := spell(a.parts[:i]); {
		case i == 1 && (before == "/" || before == "--" || before == hazard.Origin(before)):
			parts = []part{a.parts[0]} // it can choose the top folder, an option or the host
		case hazard.IsQuery(before):
			parts = []part{{constant: hazard.InQuery}, blank, {constant: hazard.Context(before)}}
		case before != "":
			parts = []part{start(a.parts), blank, {constant: hazard.Context(before)}}
		}
		p.later = nil // a summary is shared
		parts = append(parts, p)
		if i+1 < len(a.parts) {
			parts = append(parts, blank)
		}
		alternative := text(parts...)
		alternative[0].isURL, alternative[0].truth, alternative[0].isComputed = a.isURL, a.truth, true
		reduced = join(reduced, alternative)
	}
	return reduced
}

// dropData makes a widened record say that it may hold any data, in place of listing where it does.
func (r *record) dropData(isHarmless bool) {
	matters := func(a *atom) bool {
		switch a.kind {
		case opaqueKind:
			return a.api != stale[0].api
		case textKind:
			return !isHarmless || a.isRequested || a.isTainted() || len(a.parts) > 1 || strings.Contains(spell(a.parts), "/")
		case recordKind:
			return !isHarmless || a.record.prototype != nil || len(a.record.fields)+len(a.record.items) > 0 || len(a.record.rest) > 1
		case booleanKind, undefinedKind, nullKind:
			return !isHarmless
		default:
			return true
		}
	}
	isData := func(v value) bool { return !slices.ContainsFunc(v, matters) }
	if len(r.rest) > 0 && isData(r.rest) {
		r.rest = stale
	}
	count := len(r.fields)
	r.fields = slices.DeleteFunc(r.fields, func(f field) bool { return isData(f.value) })
	if len(r.fields) < count {
		r.spread = join(r.spread, stale)
	}
	for i := range r.fields {
		r.fields[i].key = nil
	}
	for len(r.items) > 0 && isData(r.items[len(r.items)-1]) {
		r.items, r.rest = r.items[:len(r.items)-1], join(r.rest, stale)
	}
}

// aliases are the arguments in an input. The summary knows each by its place: "#0", "#1".
type aliases []alias

type alias struct {
	name    string
	spliced ast.Node
}

const aliasMark = "#"

func (list *aliases) rename(t *taint) {
	if t.name == "" || t.storedBy != nil || t.hazards == 0 {
		return
	}
	i := slices.IndexFunc(*list, func(known alias) bool { return known.name == t.name })
	if i < 0 {
		i, *list = len(*list), append(*list, alias{t.name, t.spliced})
	}
	t.name, t.spliced = aliasMark+strconv.Itoa(i), nil
}

// find returns the alias that a summary's name for an argument starts with, and the keys after that.
func (list aliases) find(name string) (found alias, keys string) {
	placeholder, _, _ := strings.Cut(name, ".")
	if i, err := strconv.Atoi(strings.TrimPrefix(placeholder, aliasMark)); err == nil && strings.HasPrefix(name, aliasMark) && i >= 0 && i < len(list) {
		return list[i], name[len(placeholder):]
	}
	return alias{}, name
}

func (list aliases) restoreName(name string) string {
	found, keys := list.find(name)
	return found.name + keys
}

func (list aliases) restoreTaint(t *taint) {
	if found, _ := list.find(t.name); found.spliced != nil {
		t.spliced = found.spliced
	}
	t.name = list.restoreName(t.name)
}

// restore returns facts under the caller's names, without those about the callee's variables.
func (list aliases) restore(known *facts) *facts {
	if known == nil {
		return nil
	}
	restored := facts{settings: known.settings, probed: known.probed, tools: known.tools}
	for _, c := range known.conditions {
		if c.held.slot == 0 {
			c.argument = list.restoreName(c.argument)
			restored.conditions = append(restored.conditions, c)
		}
	}
	for _, entry := range known.guards {
		if entry.unless.held.slot == 0 {
			entry.name, entry.unless.argument = list.restoreName(entry.name), list.restoreName(entry.unless.argument)
			restored.guards = append(restored.guards, entry)
		}
	}
	return noFacts.unlessChanged(restored)
}

func (in *interpreter) exportAliases(list aliases) map[string]behavior.Alias {
	exported := make(map[string]behavior.Alias, len(list))
	for i, known := range list {
		exported[aliasMark+strconv.Itoa(i)] = behavior.Alias{Name: known.name, Spliced: in.site(known.spliced)}
	}
	return exported
}

var seed = maphash.MakeSeed()

func mix[T comparable](into *uint64, item T) {
	*into = (*into^maphash.Comparable(seed, item))*0x9e3779b97f4a7c15 + *into>>29
}

// inOrder returns the pairs of some copies.
func inOrder[T comparable](pairs []pair[T], copies []T) (ordered []pair[T]) {
	for _, copied := range copies {
		if i := slices.IndexFunc(pairs, func(p pair[T]) bool { return p.copy == copied }); i >= 0 {
			ordered = append(ordered, pairs[i])
		}
	}
	return ordered
}

// A hasher computes the key of an input. It knows each record and scope by when it first meets it.
type hasher struct {
	*interpreter
	sum     uint64
	records []*record
	scopes  []*scope
}

func (h *hasher) input(given *input) uint64 {
	mix(&h.sum, [...]bool{h.isLoading, h.cells.seesStored})
	h.function(given.function)
	h.values(append([]value{given.this}, given.arguments...)...)
	for _, slot := range given.slots {
		h.values(h.state.variables.get(slot.copy))
	}
	known := h.state.facts.orNone()
	for _, entry := range known.guards {
		mix(&h.sum, entry)
	}
	mix(&h.sum, [...]string{strings.Join(known.probed, " "), strings.Join(known.tools, " ")})
	return h.sum
}

func (h *hasher) values(values ...value) {
	mix(&h.sum, len(values))
	for _, v := range values {
		mix(&h.sum, len(v))
		for _, a := range v {
			h.atom(a)
		}
	}
}

func (h *hasher) atom(a *atom) {
	mix(&h.sum, a.identity)
	for _, p := range a.parts {
		mix(&h.sum, [...]string{p.constant, p.from})
		if p.isTaint() {
			mix(&h.sum, *p.taint)
		}
	}
	switch a.kind {
	case opaqueKind:
		mix(&h.sum, [...]any{a.api.path, a.api.receiver, a.api.isOwn, a.api.isHidden, a.api.schema})
		h.values(a.api.made...)
		h.values(append([]value{a.api.mayReturn}, a.api.bound...)...)
	case functionKind:
		h.function(a.function)
	case recordKind:
		h.record(a.record)
	}
}

func (h *hasher) function(f *function) {
	mix(&h.sum, [...]any{f.node, f.awaits})
	for s := f.scope; s != nil; s = s.parent {
		if s.owner != nil {
			h.scopes = union(h.scopes, []*scope{s})
		}
		mix(&h.sum, [...]any{s.owner, slices.Index(h.scopes, s), s.live})
	}
	h.values(append([]value{f.this}, f.bound...)...)
}

func (h *hasher) record(r *record) {
	seen := slices.Index(h.records, r)
	mix(&h.sum, seen)
	if seen >= 0 {
		return
	}
	h.records = append(h.records, r)
	mix(&h.sum, [...]any{r.class, r.isList, r.isFilled, r.options})
	if r.prototype != nil {
		h.atom(r.prototype)
	}
	for _, f := range r.fields {
		mix(&h.sum, [...]any{f.name, f.isGetter})
		h.values(f.value)
	}
	h.values(r.items...)
	h.values(r.rest, r.spread)
}
