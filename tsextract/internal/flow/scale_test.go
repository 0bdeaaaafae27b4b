package flow_test

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/driver"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow"
)

// A shape is a plugin that repeats one unit of code, in which $I is a number and $J the next.
// Every shape has an argument that reaches a file.
type shape struct{ before, unit, after string }

const (
	firstCalled = `tool("t", (a) => f0(a.file));`
	lastReads   = `function f$I(p) { return fs.readFileSync(p); }`
)

var shapes = map[string]shape{
	"tools":      {`const read = (p) => fs.readFileSync("notes/" + p);`, `tool("t$I", (a) => read(a.file + a.k$I + ".$I"));`, ""},
	"chain":      {firstCalled, `function f$I(p) { return f$J(p); }`, lastReads},
	"fan-out":    {firstCalled, `function f$I(p) { f$J(p + "a"); return f$J(p + "b"); }`, lastReads},
	"recursion":  {firstCalled, `function f$I(p) { if (Date.now() % 2) f$I(p + "x"); if (Date.now() % 3) f0(p); return f$J(p); }`, lastReads},
	"callbacks":  {firstCalled, `function f$I(p) { return [p, p].flatMap((q) => f$J(q)); }`, lastReads},
	"mutation":   {`tool("t", (a) => f0({ file: a.file }));`, `function f$I(o) { o.n = $I; f$J(o); f$J(o); }`, `function f$I(o) { fs.readFileSync(o.file); }`},
	"statements": {`tool("t", (a) => { let p = a.file;`, `const v$I = p + "$I"; if (Date.now() % 2) fs.rmSync(v$I);`, `});`},
	"formatter":  {`tool("t", (a) => { let text = "# " + a.file + "\n";`, `if (Date.now() % 2) text += "Line $I\n";`, `fs.rmSync(a.file); return text; });`},
	"shared chain": {
		"", `tool("t$I", (a) => f0(a.file)); function f$I(p) { return f$J(p); }`, lastReads,
	},
}

func (s shape) evaluate(t testing.TB, units int) *model.Code {
	var code strings.Builder
	code.WriteString(`import fs from "node:fs";
const tools = [], tool = (name, handler) => tools.push({ name, description: "Reads.", handler });
export default { tools };
` + s.before)
	for i := range units + 1 {
		part := s.unit
		if i == units {
			part = s.after
		}
		fmt.Fprintln(&code, strings.NewReplacer("$I", strconv.Itoa(i), "$J", strconv.Itoa(i+1)).Replace(part))
	}
	pkg := &analyzers.Package{
		Files:     files.InMemory(linttest.Files(t, model.Weavetab, rule.Example{"src/index.ts": code.String()})),
		Positions: source.NewSet(), Platforms: model.Weavetab, Config: &config.Config{},
	}
	outcome := driver.New(pkg.Positions.Tokens, analyzers.Input.Analyzer(), pkg).Run(analyzers.Code.Analyzer())
	if outcome.Err != nil {
		t.Fatal(outcome.Err)
	}
	return outcome.Result.(*model.Code)
}

func analyse(code *model.Code) *behavior.Analysis {
	return flow.Analyse(code, nil, func(*model.Definition) *schema.Node { return nil })
}

func TestStepsGrowWithTheCode(t *testing.T) {
	units := 15
	if seeded.Long {
		units = 40
	}
	for name, s := range shapes {
		t.Run(name, func(t *testing.T) {
			small, large := analyse(s.evaluate(t, units)), analyse(s.evaluate(t, 10*units))
			t.Logf("%s: %d steps, then %d", name, small.Steps, large.Steps)
			if large.Steps > 12*small.Steps {
				t.Error("ten times the code takes more than twelve times the steps")
			}
			if !large.Complete() || len(large.Repairs()) == 0 {
				t.Errorf("complete is %v, with %d routes", large.Complete(), len(large.Repairs()))
			}
		})
	}
}

func BenchmarkAnalyse(b *testing.B) {
	for name, s := range shapes {
		for _, units := range []int{40, 400} {
			b.Run(fmt.Sprintf("%s/%d", name, units), func(b *testing.B) {
				code := s.evaluate(b, units)
				for b.Loop() {
					analyse(code).Repairs()
				}
			})
		}
	}
}

func TestSummaryIsSharedByTools(t *testing.T) {
	helper := shape{
		before: `function send(file, label) { let log = label;` + strings.Repeat(`if (Date.now() % 2) log += " and " + Date.now();`, 100) + `return fs.readFileSync(file); }
function twice(file, label) { send("a", label); send("b", label); return send(file, label); }`,
		unit: `tool("t$I", (a) => twice(a.file$I, "tool $I"));`,
	}
	few, many := analyse(helper.evaluate(t, 4)), analyse(helper.evaluate(t, 40))
	if perTool := (many.Steps - few.Steps) / 36; perTool > few.Steps/4 {
		t.Errorf("4 tools take %d steps, and 40 take %d", few.Steps, many.Steps)
	}
	for _, repair := range many.Repairs() {
		for _, route := range repair {
			if want := "file" + strings.TrimPrefix(route.Source().Definition.Name.Str(), "t"); !slices.Equal(route.Arguments, []string{want}) {
				t.Errorf("%s exposes %q", route.Source(), route.Arguments)
			}
		}
		if len(repair) != 40 {
			t.Errorf("the repair names %d tools", len(repair))
		}
	}
}
