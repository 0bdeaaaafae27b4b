package synth

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"strings"
)

var (
	verbs = []string{"find", "list", "update", "archive", "compare", "export", "count", "merge"}
	nouns = []string{"invoice", "ticket", "contact", "order", "note", "shipment", "review", "booking"}
)

// A field is one argument, in Zod and as the manifest lists it.
type field struct {
	name, zod string
	schema    object
	optional  bool
}

var (
	identifier = field{name: "id", zod: "z.string().min(1)", schema: object{"type": "string", "minLength": 1}}
	fields     = []field{
		{name: "query", zod: "z.string().max(200)", schema: object{"type": "string", "maxLength": 200}},
		{name: "limit", zod: "z.number().int().min(1).max(100).optional()", schema: object{"type": "integer", "minimum": 1, "maximum": 100}, optional: true},
		{name: "order", zod: `z.enum(["newest", "oldest", "name"])`, schema: object{"type": "string", "enum": []string{"newest", "oldest", "name"}}},
		{name: "archived", zod: "z.boolean().optional()", schema: object{"type": "boolean"}, optional: true},
		{name: "labels", zod: "z.array(z.string()).optional()", schema: object{"type": "array", "items": object{"type": "string"}}, optional: true},
		{name: "amount", zod: "z.number()", schema: object{"type": "number"}},
		{name: "period", zod: "z.object({ from: z.string(), to: z.string() })", schema: object{
			"type": "object", "properties": object{"from": object{"type": "string"}, "to": object{"type": "string"}}, "required": []string{"from", "to"},
		}},
	}
)

// handlers take the collection's name as their one format argument.
var handlers = []string{
	`async (args) => table((await request(%q, args.id)).filter((row) => JSON.stringify(args).includes(row.id)))`,
	`async (args) => {
      const { id, ...fields } = args;
      store.set(%q + id, { id, fields });
      return table([...store.values()].slice(-10));
    }`,
	`async (args) => {
      const known = store.get(args.id);
      try {
        const rows = known ? [known] : await request(%q, args.id);
        return table(rows.filter((row) => JSON.stringify(args).includes(row.id)));
      } catch (error) {
        throw new Error("The records could not be read: " + String(error));
      }
    }`,
}

type tool struct {
	name, description, noun, handler string
	fields                           []field
}

// newTool always reaches the network in the first tool, so that the grant for it is used.
func newTool(random *rand.Rand, index int) tool {
	verb, noun := pick(random, verbs), pick(random, nouns)
	t := tool{
		name:        fmt.Sprintf("%s_%s_%d", noun, verb, index),
		description: fmt.Sprintf("Use this to %s the %ss of workspace %d.", verb, noun, random.IntN(1000)),
		noun:        noun,
		handler:     fmt.Sprintf(pick(random, handlers[:min(index+1, len(handlers))]), noun+"s"),
		fields:      []field{identifier},
	}
	for _, i := range random.Perm(len(fields))[:1+random.IntN(4)] {
		t.fields = append(t.fields, fields[i])
	}
	return t
}

func (t tool) describe(f field) string { return fmt.Sprintf("The %s of the %s", f.name, t.noun) }

func (t tool) source() string {
	var shape strings.Builder
	for _, f := range t.fields {
		fmt.Fprintf(&shape, "      %s: %s.describe(%q),\n", f.name, f.zod, t.describe(f))
	}
	return fmt.Sprintf(`  defineTool({
    name: %q,
    description: %q,
    schema: z.object({
%s    }),
    requiresSession: false,
    handler: %s,
  }),
`, t.name, t.description, &shape, t.handler)
}

// listing returns the tool's entry in the manifest. A stale one lacks the last field, has other words,
// and wants a session.
func (t tool) listing(stale bool) object {
	if stale {
		t.fields, t.description = t.fields[:len(t.fields)-1], "Works on the "+t.noun+"s."
	}
	properties, required := object{}, []string{}
	for _, f := range t.fields {
		schema := maps.Clone(f.schema)
		schema["description"] = t.describe(f)
		properties[f.name] = schema
		if !f.optional {
			required = append(required, f.name)
		}
	}
	return object{
		"name": t.name, "description": t.description, "requiresSession": stale,
		"inputSchema": object{"type": "object", "properties": properties, "required": required},
	}
}
