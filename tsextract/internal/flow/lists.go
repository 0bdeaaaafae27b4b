package flow

import (
	"fmt"
	"slices"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// listMethod returns the model of a method of an array or a Set, or nil.
func listMethod(name string) builtIn {
	switch name {
	case "push", "add", "unshift", "splice":
		return func(c invocation) value {
			add(c, name)
			switch {
			case name == "splice" || c.receiver.kind == textKind:
				return unknown
			case name == "add":
				return value{c.receiver}
			default:
				return anyNumber
			}
		}
	case "pop", "shift", "at":
		return func(c invocation) value { return join(c.oneOf(c.elements(value{c.receiver}), c.at), undefined) }
	case "slice":
		return func(c invocation) value {
			if first := c.argument(0).only(); len(c.arguments) == 0 || len(c.arguments) == 1 && first != nil && first.precision == exact && first.isCount() {
				return c.elementsFrom(value{c.receiver}, int(min(first.number, maxItems)))
			}
			return c.listOf(c.elements(value{c.receiver}))
		}
	case "reverse", "sort", "toSorted", "toReversed", "values", "keys":
		return func(c invocation) value {
			c.callBack(c.arguments, c.at)
			switch isMade := c.receiver.kind == recordKind; {
			case isMade && name == "keys" && c.receiver.record.class == "":
				return c.listOf(anyNumber)
			case isMade && (name == "reverse" || name == "sort"):
				c.mutate(c.receiver, func(r *record) { r.items, r.rest = nil, r.values() })
			}
			return c.listOf(c.elements(value{c.receiver}))
		}
	case "with", "toSpliced":
		return func(c invocation) value {
			return c.listOf(join(c.elements(value{c.receiver}), joinAll(from(c.arguments, 1))))
		}
	case "entries":
		return func(c invocation) value { return c.listOf(c.pair(anyNumber, c.elements(value{c.receiver}))) }
	case "flat":
		return func(c invocation) value {
			elements := c.flatten(c.elements(value{c.receiver}))
			for depth := 1; depth < maxReachDepth && len(c.arguments) > 0 && !c.argument(0).only().isExactly(float64(depth)); depth++ {
				elements = c.flatten(elements)
			}
			return c.listOf(elements)
		}
	case "concat":
		return func(c invocation) value { return c.concatLists(append([]value{{c.receiver}}, c.arguments...), c.at) }
	case "join":
		return func(c invocation) value { return c.joinList(c.receiver, c.orComma(c.argument(0)), c.at) }
	case "includes", "has":
		return func(c invocation) value { return c.contains(value{c.receiver}, c.argument(0), c.at) }
	case "indexOf":
		return func(c invocation) value { return c.asIndex(c.contains(value{c.receiver}, c.argument(0), c.at)) }
	}
	return callbackMethod(name)
}

// callbackMethod returns the model of a method that calls a function for each element, or nil.
func callbackMethod(name string) builtIn {
	switch name {
	case "map":
		return mapList
	case "forEach":
		return func(c invocation) value {
			mapList(c)
			return undefined
		}
	case "flatMap":
		return func(c invocation) value { return c.listOf(c.flatten(c.elements(mapList(c)))) }
	case "filter":
		return func(c invocation) value {
			passed, _ := c.passing(false)
			return c.allocate(passed, nil)
		}
	case "find", "findLast":
		return find
	case "findIndex":
		return func(c invocation) value { return c.asIndex(c.quantify(true)) }
	case "some", "every":
		return func(c invocation) value { return c.quantify(name == "some") }
	case "reduce", "reduceRight":
		return reduce
	}
	return nil
}

func isBuiltInMethod(name string) bool {
	return listMethod(name) != nil || mapMethod(name) != nil || textMethod(name) != nil
}

func (c invocation) orComma(separator value) value {
	if separator.has(undefinedKind) {
		return constant(",")
	}
	return separator
}

func (in *interpreter) pair(key, v value) value {
	return in.allocate(record{isList: true, items: []value{key, v}}, nil)
}

func add(c invocation, method string) {
	c.mutate(c.receiver, func(r *record) {
		items, rest, options := r.items, r.rest, r.options
		r.isFilled = true
		switch method {
		case "splice":
			r.items, r.rest, r.options = nil, r.values(), takesOptions
		case "unshift":
			r.items, r.rest, r.options = nil, nil, takesOptions
		}
		for _, added := range c.arguments {
			r.push(added.assuming(c.state.facts.failures()))
		}
		if method == "unshift" {
			for _, item := range items {
				r.push(item)
			}
			r.rest, r.options = join(r.rest, rest), options
		}
	})
}

func (in *interpreter) flatten(elements value) value {
	return elements.each(func(a *atom) value {
		if in.isList(a) {
			return in.elements(value{a})
		}
		return value{a}
	})
}

func (in *interpreter) concatLists(values []value, at ast.Node) value {
	list := record{isList: true}
	for _, v := range values {
		if a := v.only(); a != nil && in.isList(a) {
			in.extend(&list, v)
		} else if a == nil || a.kind != booleanKind { // __spreadArray ends in a flag
			list.push(in.flatten(v))
		}
	}
	return in.allocate(list, at)
}

func (in *interpreter) joinList(list *atom, separator value, at ast.Node) value {
	items, rest := in.sequence(value{list})
	if len(items) > maxItems {
		items, rest = items[:maxItems], join(joinAll(items[maxItems:]), rest)
	}
	if len(rest) > 0 {
		// Pieces that were split at slashes make a path again.
		if separator.spelling() == "/" {
			rest = rest.retaint(rejoin)
		}
		rest = rest.retaint(func(t *taint) { t.traits &^= character | word })
		items = append(slices.Clip(items), rest)
	}
	var pieces []value
	for i, item := range items {
		if i > 0 {
			pieces = append(pieces, separator)
		}
		pieces = append(pieces, item.each(func(a *atom) value {
			switch {
			case a.kind != recordKind:
				return value{a}
			case a.record.isList: // it is not joined in turn, since it may be the list itself
				return in.harmfulIn(value{a}).or(anyText)
			default:
				return anyText
			}
		}))
	}
	if len(rest) > 0 && !rest.isTainted() {
		pieces = append(pieces, anyText)
	}
	return in.concat(at, pieces...)
}

func rejoin(t *taint) {
	if t.is(segment) && t.hazards.Has(hazard.Parent) {
		t.hazards, t.traits = t.hazards|hazard.Slash, t.traits&^segment
	}
}

func (c invocation) apply(element value) value {
	return c.invoke(c.argument(0), c.argument(1), []value{element, anyNumber, {c.receiver}}, c.at).returnedBy(c.argument(0))
}

func mapList(c invocation) value {
	mapped := record{isList: true}
	c.iterate(value{c.receiver}, func(element value, isPlaced bool) {
		result := c.apply(element)
		if isPlaced {
			mapped.push(result.or(unknown))
		} else {
			mapped.rest = join(mapped.rest, result)
		}
	})
	return c.allocate(mapped, c.at)
}

// passing returns the elements for which the callback holds, each with what that proves, and what is
// known when it holds for none. With isSearch, it stops at one for which it is sure to.
func (c invocation) passing(isSearch bool) (passed record, isFound bool) {
	passed.isList = true
	c.iterate(value{c.receiver}, func(element value, isPlaced bool) {
		if isFound && isSearch {
			return
		}
		holds, fails := c.split(c.apply(element), c.at)
		passed.ifEmpty, isFound = passed.ifEmpty.and(fails.common()), isFound || isPlaced && len(fails) == 0
		if len(holds) == 0 {
			return
		}
		kept := element.withoutNullish().assuming(holds.common())
		if isPlaced && len(fails) == 0 {
			passed.push(kept)
		} else {
			passed.rest = join(passed.rest, kept)
		}
	})
	return passed, isFound
}

func find(c invocation) value {
	passed, isFound := c.passing(true)
	if isFound {
		return passed.values()
	}
	return join(passed.values(), undefined.assuming(passed.ifEmpty))
}

// quantify is some, which stops at the first true, or every, which stops at the first false.
func (c invocation) quantify(stopsAt bool) value {
	var stopped value
	finished := boolean(!stopsAt)
	c.iterate(value{c.receiver}, func(element value, isPlaced bool) {
		if finished == nil {
			return
		}
		stops, goesOn := c.split(c.apply(element), c.at)
		if !stopsAt {
			stops, goesOn = goesOn, stops
		}
		stopped, finished = join(stopped, stops.becomes(boolean(stopsAt))), finished.assuming(goesOn.common())
		if isPlaced && len(goesOn) == 0 && c.receiver.kind == recordKind {
			finished = nil
		}
	})
	return join(stopped, finished)
}

func reduce(c invocation) value {
	total := c.argument(1)
	if len(c.arguments) < 2 {
		total = c.elements(value{c.receiver})
	}
	c.iterate(value{c.receiver}, func(element value, _ bool) {
		total = c.invoke(c.argument(0), undefined, []value{total.or(unknown), element, anyNumber}, c.at)
	})
	return total
}

// mapMethod returns the model of a Map's method, or nil.
func mapMethod(name string) builtIn {
	switch name {
	case "get":
		return mapGet
	case "set":
		return mapSet
	case "has":
		return func(c invocation) value {
			if name, isKnown := c.argument(0).only().key(); isKnown && c.receiver.kind == liveKind && c.collection(c.receiver).field(name) != nil {
				return yes
			}
			return isListed(c)
		}
	case "values":
		return func(c invocation) value { return c.listOf(c.collection(c.receiver).values()) }
	case "keys":
		return func(c invocation) value { return c.keysOf(value{c.receiver}) }
	case "entries":
		return func(c invocation) value { return value{c.receiver} }
	case "forEach":
		return func(c invocation) value {
			c.iterate(c.listOf(c.collection(c.receiver).values()), func(element value, _ bool) { c.apply(element) })
			return undefined
		}
	case "delete", "clear":
		return returning(anyBoolean)
	}
	return nil
}

// isListed is a search of something that cannot be read. The caller does not choose what is in it, so it
// is an allow-list.
func isListed(c invocation) value {
	return c.argument(0).each(func(sought *atom) value {
		if sought.isTainted() {
			return listed(sought, c.at)
		}
		return anyBoolean
	})
}

func mapGet(c invocation) value {
	return c.argument(0).each(func(key *atom) value {
		name, isKnown := key.key()
		if !isKnown {
			return c.anyMember(c.receiver, key, c.at)
		}
		r := c.collection(c.receiver)
		if f := r.field(name); f != nil {
			return c.lookedUp(key, f.value, c.at)
		}
		return join(r.rest, undefined)
	})
}

func mapSet(c invocation) value {
	name, isKnown := c.argument(0).only().key()
	c.mutate(c.receiver, func(r *record) { r.set(field{name: name, value: c.argument(1)}, isKnown, true) })
	return value{c.receiver}
}

// weakMapMethod models a WeakMap on the heap as a field of each key, which is what a compiler uses one for.
func weakMapMethod(name string) builtIn {
	switch name {
	case "get":
		return func(c invocation) value {
			return c.argument(0).each(func(key *atom) value {
				switch {
				case key.kind == recordKind:
					return c.content(key).valueOf(weakName(c.receiver))
				case key.liveObject() != nil:
					return c.readCell(cell{object: key.liveObject(), name: weakName(c.receiver)}, c.weakEntry(c.receiver.live, key.liveObject()))
				default:
					return hidden
				}
			})
		}
	case "set":
		return func(c invocation) value {
			for _, key := range c.argument(0) {
				if key.kind == recordKind {
					c.mutate(key, func(r *record) { r.put(field{name: weakName(c.receiver), value: c.argument(1)}) })
				} else if live := key.liveObject(); live != nil {
					c.writeCell(cell{object: live, name: weakName(c.receiver)}, c.weakEntry(c.receiver.live, live), c.argument(1), len(c.argument(0)) == 1)
				}
			}
			return value{c.receiver}
		}
	case "has":
		return returning(anyBoolean)
	}
	return nil
}

func weakName(weakMap *atom) string { return fmt.Sprintf("#%p", weakMap.live) }
