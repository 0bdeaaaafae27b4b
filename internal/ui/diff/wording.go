package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/text/hidden"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A slot is where a model finds a text.
type slot struct {
	schema string // "argument", "result field", or "" for the item itself
	path   string // as in a difference
	key    string // such as "description"
}

// A wording is all that a model reads of one item, or of a package's instructions.
type wording struct {
	slots []slot // in order
	texts map[slot]string
	// places holds the slots, without a key, that exist with or without a text.
	places map[slot]bool
	// others are the names, values and answers, which are searched and not compared.
	others []string
}

func newWording() *wording {
	return &wording{texts: map[slot]string{}, places: map[slot]bool{{}: true}}
}

func (w *wording) add(at slot, text string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	switch earlier := w.texts[at]; {
	case text == "", earlier == text:
	case earlier == "":
		w.slots, w.texts[at] = append(w.slots, at), text
	default: // another branch of a union
		w.texts[at] = earlier + "\n" + text
	}
}

var (
	// namedSchemas hold schemas by name, and nestedSchemas one or a list of them.
	namedSchemas  = strings.Fields("properties patternProperties $defs definitions dependentSchemas")
	nestedSchemas = strings.Fields(`items prefixItems additionalItems contains anyOf oneOf allOf not if then else additionalProperties
		propertyNames unevaluatedProperties unevaluatedItems`)
	// constraints are compared by what they allow. Every other key that holds a string is prose.
	constraints = strings.Fields("$schema $ref $id type required enum const format pattern dependencies dependentRequired contentEncoding")
)

func (w *wording) addSchema(schema *jsontree.Value, at slot) {
	w.places[at] = true
	for _, alternative := range schema.Elements() {
		w.addSchema(alternative, at)
	}
	for _, member := range schema.Entries() {
		switch texts := stringsIn(member); {
		case slices.Contains(namedSchemas, member.Key):
			for _, named := range member.Value.Entries() {
				w.others = append(w.others, named.Key)
				w.addSchema(named.Value, slot{schema: at.schema, path: at.path + "." + named.Key})
			}
		case member.Key == "items", member.Key == "prefixItems":
			w.addSchema(member.Value, slot{schema: at.schema, path: at.path + "[]"})
		case slices.Contains(nestedSchemas, member.Key):
			w.addSchema(member.Value, at)
		case slices.Contains(constraints, member.Key):
			w.others = append(w.others, texts...)
		default:
			w.add(slot{at.schema, at.path, member.Key}, strings.Join(texts, "\n"))
		}
	}
}

// stringsIn returns the strings below a keyword that holds no schema.
func stringsIn(member jsontree.Member) (texts []string) {
	if slices.Contains(namedSchemas, member.Key) || slices.Contains(nestedSchemas, member.Key) {
		return nil
	}
	for pending := []*jsontree.Value{member.Value}; len(pending) > 0; pending = pending[1:] {
		if text, ok := pending[0].AsString(); ok {
			texts = append(texts, text)
		}
		pending = append(pending, pending[0].Elements()...)
		for _, inner := range pending[0].Entries() {
			pending = append(pending, inner.Value)
		}
	}
	return texts
}

// wordingOf leaves out what is not known of the other release, since that cannot be said to have changed.
func wordingOf(s subject, item, other *inventory.Item, isSparse bool) *wording {
	w := newWording()
	add := func(key, text string, isKnown bool) {
		if isKnown {
			w.add(slot{key: key}, text)
		} else {
			w.others = append(w.others, text)
		}
	}
	w.others = append(w.others, item.Name)
	add("description", item.Description, !item.DescriptionUnknown && !other.DescriptionUnknown)
	add("title", item.Title, !isSparse)
	add("title", parse(item.Annotations).Get("title").Str(), !isSparse)
	for _, answer := range item.Answers {
		add("text", answer, !isSparse && s.kind == "prompt")
	}
	schemas := w
	if item.SchemaUnknown || other.SchemaUnknown {
		schemas = newWording()
	}
	schemas.addSchema(inputOf(item), slot{schema: "argument"})
	if item.OutputSchema != nil {
		schemas.addSchema(parse(item.OutputSchema), slot{schema: "result field"})
	}
	if schemas != w {
		w.others = append(w.others, schemas.all()...)
	}
	return w
}

func instructionsOf(p, other *inventory.Package) *wording {
	var texts []string
	if p.Instructions != nil {
		texts = append(texts, p.Instructions.Text)
	}
	for _, server := range p.Servers {
		texts = append(texts, server.Instructions)
	}
	w := newWording()
	if p.Sparse || other.Sparse || hidesInstructions(p) || hidesInstructions(other) {
		w.others = texts
		return w
	}
	for _, text := range texts {
		w.add(slot{key: "instructions"}, text)
	}
	return w
}

func hidesInstructions(p *inventory.Package) bool {
	return slices.ContainsFunc(p.Servers, func(server inventory.Server) bool { return server.InstructionsUnknown })
}

func compareInstructions(before, after *inventory.Package) []Change {
	changes := compareWording(wholePackage, instructionsOf(before, after), instructionsOf(after, before))
	if hidesInstructions(after) && !hidesInstructions(before) && !before.Sparse {
		changes = append(changes, wholePackage.change(Wider, Changed, "has instructions that can no longer be determined"))
	}
	return changes
}

func (w *wording) all() []string {
	texts := slices.Clone(w.others)
	for _, at := range w.slots {
		texts = append(texts, w.texts[at])
	}
	return texts
}

// compareWording returns each text that differs, and what is new among those that trip a security rule.
func compareWording(s subject, was, is *wording) []Change {
	changes := newlyTripped(s, was, is)
	olds, news := byName(was.all(), strings.Clone), byName(is.all(), strings.Clone)
	gone := slices.DeleteFunc(slices.Clone(was.slots), func(at slot) bool { return is.texts[at] != "" })
	for _, at := range slices.Concat(is.slots, gone) {
		old, now, place := was.texts[at], is.texts[at], slot{schema: at.schema, path: at.path}
		switch {
		case old == now, now == "" && !is.places[place]:
		case old == "" && olds[now] != nil && at.schema != "", now == "" && news[old] != nil && at.schema != "": // moved, as into a $ref
		case !was.places[place]:
			changes = append(changes, s.worded(at, Addition, Added, "comes with "+article(at.key), Wording{New: now}))
		case now == "":
			changes = append(changes, s.worded(at, Compatible, Changed, "loses its "+at.key, Wording{Old: old}))
		case at.key == "instructions":
			changes = append(changes, s.worded(at, Compatible, Changed, "has new instructions", Wording{old, now}))
		default:
			changes = append(changes, s.worded(at, Compatible, Changed, "has a new "+at.key, Wording{old, now}))
		}
	}
	return changes
}

func article(key string) string {
	if strings.HasSuffix(key, "s") {
		return "these " + key
	}
	return "this " + key
}

func (s subject) worded(at slot, impact Impact, action Action, predicate string, text Wording) Change {
	change := s.change(impact, action, predicate)
	if at.schema != "" {
		whole := map[string]string{"argument": "the input", "result field": "the result"}[at.schema]
		change = s.within(difference{path: at.path, text: predicate}, impact, at.schema, whole)
	}
	change.Action, change.Text = action, &text
	return change
}

func newlyTripped(s subject, was, is *wording) (changes []Change) {
	known := map[string]bool{}
	for _, text := range was.all() {
		for _, fault := range faultsIn(text) {
			known[fault] = true
		}
	}
	for _, text := range is.all() {
		for _, fault := range faultsIn(text) {
			if !known[fault] {
				known[fault] = true
				changes = append(changes, s.change(Wider, Changed, "has new wording that "+fault))
			}
		}
	}
	return changes
}

// faultsIn applies the tests of the two security rules on text.
func faultsIn(text string) (faults []string) {
	for rest := text; ; {
		directive, found := hidden.FindDirective(rest)
		if !found {
			break
		}
		faults = append(faults, fmt.Sprintf("tells the model to %s: %q (security/injected-directive)", directive.Aim, rest[directive.Start:directive.End]))
		rest = rest[directive.End:]
		if len(faults) == maxDirectives {
			break
		}
	}
	var unseen strings.Builder
	for _, run := range hidden.Invisible(text) {
		unseen.WriteString(text[run.Start:run.End])
	}
	if spelt := hidden.Spelt(unseen.String()); spelt != "" {
		faults = append(faults, fmt.Sprintf("spells %q in invisible characters (security/invisible-text)", spelt))
	} else if unseen.Len() > 0 {
		faults = append(faults, fmt.Sprintf("holds the invisible %+q (security/invisible-text)", unseen.String()))
	}
	return faults
}

// maxDirectives keeps the search of one text linear.
const maxDirectives = 8
