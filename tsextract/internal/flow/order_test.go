package flow_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// sharedCode is costly enough for summaries, and has a cycle of calls, a lazy client and a stored value.
var sharedCode = `import { execSync } from "node:child_process";
function run(text, isStrict) {
  let note = "run";` + strings.Repeat(`if (Date.now() % 2) note += " step";`, 60) + `
  if (isStrict && !/^\w+$/.test(text)) throw new Error("no");
  execSync("ls " + text);
  return note;
}
function warmed(text, isStrict) { run("a", true); run("b", true); run("c", true); return run(text, isStrict); }
function even(p) { return Date.now() % 2 ? odd(p + "/e") : fs.readFileSync("even/" + p); }
function odd(p) { return Date.now() % 2 ? even(p + "/o") : fs.rmSync("odd/" + p); }
class Client { get(id) { return fetch("https://example.com/items/" + id); } }
let client, branch = "main";
const connect = () => (client ??= new Client());
`

var handlers = []string{
	`warmed(a.v, true)`, `warmed(a.w, true)`, `warmed(a.v, false)`, `run(a.v, true)`, `run(a.w, false)`, `even(a.v)`, `odd(a.w)`,
	`odd(encodeURIComponent(a.v))`, `connect().get(a.v)`, `connect().get(encodeURIComponent(a.w))`, `{ branch = a.v; }`, `execSync("git log " + branch)`,
}

// verdicts returns the routes of each tool, as text. A route of a stored argument counts for both tools.
func verdicts(t *testing.T, order []int) map[string][]string {
	code := sharedCode
	for _, i := range order {
		code += fmt.Sprintf("tool(\"t%d\", (a) => %s);\n", i, handlers[i])
	}
	found := map[string][]string{}
	for _, route := range slices.Concat(analyse(shape{before: code}.evaluate(t, 0)).Repairs()...) {
		name := route.Trail.Root.String()
		if route.StoredBy != nil {
			name = route.StoredBy.String() + " and " + name
		}
		found[name] = append(found[name], describe(route))
		slices.Sort(found[name])
	}
	return found
}

func describe(route *behavior.Route) string {
	return fmt.Sprint(route.Sink, route.Arguments, route.Flaw, route.Undecided, route.Confined, route.Use.Path, route.Place().Text())
}

func TestNoToolChangesTheVerdictOfAnother(t *testing.T) {
	all := make([]int, len(handlers))
	for i := range all {
		all[i] = i
	}
	want := verdicts(t, all)
	if len(want) != 6 {
		t.Fatalf("want routes for five tools and one pair, got %q", want)
	}
	seeded.Check(t, func(r *rapid.T) {
		order := rapid.Permutation(all).Draw(r, "order")[:rapid.IntRange(1, len(all)).Draw(r, "count")]
		got := verdicts(t, order)
		for name, routes := range want {
			present := 0
			for _, i := range order {
				present += strings.Count(name, fmt.Sprintf(`"t%d"`, i))
			}
			if present < strings.Count(name, "tool ") {
				routes = nil
			}
			if !slices.Equal(got[name], routes) {
				r.Fatalf("%s has %q, and among all tools %q", name, got[name], routes)
			}
			delete(got, name)
		}
		if len(got) > 0 {
			r.Fatalf("only in this order: %q", got)
		}
	})
}
