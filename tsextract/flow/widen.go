package flow

import (
	"slices"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// aliasMark begins the name that an argument has in a widened call.
const aliasMark = "#"

// matters reports whether a sink, a guard or a permission can depend on an atom. All else is data.
func (in *interpreter) matters(a *atom) bool {
	switch a.kind {
	case textKind:
		if len(a.parts) == 0 {
			return false
		}
		isRoot := strings.HasSuffix(a.parts[len(a.parts)-1].constant, "/")
		return isRoot || start(a.parts).constant != "" || in.isSelector(a) || slices.ContainsFunc(a.parts, part.isHarmful)
	case opaqueKind:
		return !isUntraced(a.api.path)
	case recordKind, functionKind, liveKind, patternKind:
		return true
	default:
		return false
	}
}

// widen forgets what tells many calls of one function apart: data, and the names of arguments. It
// returns the caller's name for each new one. Data becomes a setting, so that no guard is blamed for
// depending on it.
func (in *interpreter) widen(values []value, rename bool, dataDepth int) ([]value, map[string]string) {
	aliases, names := map[string]string{}, map[string]string{}
	alias := func(_ int, t *taint) {
		if t.spliced = nil; !rename || t.name == "" || !t.hazards.Has(hazard.Any) {
			return
		}
		if _, ok := names[t.name]; !ok {
			names[t.name] = aliasMark + strconv.Itoa(len(aliases))
			aliases[names[t.name]] = t.name
		}
		t.name, t.parsed = names[t.name], nil
	}
	d := detacher{interpreter: in, from: new(in.state), widens: true, firstCopy: in.slots, dataDepth: dataDepth}
	d.change = func(a *atom) value {
		switch {
		case !in.matters(a):
			return stale
		case slices.ContainsFunc(a.parts, part.isHarmful):
			return contexts(a.retaint(alias))
		case a.kind == textKind && !in.isSelector(a):
			return outline(a)
		default:
			return value{a.with(func(a *atom) { a.given = nil })}
		}
	}
	widened := make([]value, len(values))
	for i, v := range values {
		widened[i] = d.value(v, in.state.checks)
	}
	if rename {
		in.state.checks = in.state.checks.without(func(entry check) bool { return strings.HasPrefix(entry.name, aliasMark) })
	}
	return widened, aliases
}

// dropStale makes a copy say that it may hold any data, in place of listing where it does.
func (r *record) dropStale() {
	count := len(r.fields)
	if r.fields = slices.DeleteFunc(r.fields, func(f field) bool { return f.value.only() == stale[0] }); len(r.fields) < count {
		r.spread = join(r.spread, stale)
	}
	for len(r.items) > 0 && r.items[len(r.items)-1].only() == stale[0] {
		r.items, r.rest = r.items[:len(r.items)-1], join(r.rest, stale)
	}
}

// contexts reduces a text to one alternative for each taint, after as little as tells where it stands.
func contexts(a *atom) (reduced value) {
	blank := part{from: behavior.Unknown}
	for i, p := range a.parts {
		if !p.isHarmful() {
			continue
		}
		var parts []part
		if before := spell(a.parts[:i]); i == 1 && (before == "/" || before == hazard.Origin(before)) {
			parts = []part{a.parts[0]} // it can choose the host, or the top folder
		} else if before != "" {
			parts = []part{start(a.parts), blank, {constant: hazard.Context(before)}}
		}
		if parts = append(parts, p); i+1 < len(a.parts) {
			parts = append(parts, blank)
		}
		alternative := text(parts...)
		alternative[0].isURL, alternative[0].truth = a.isURL, a.truth
		reduced = join(reduced, alternative)
	}
	return reduced
}
