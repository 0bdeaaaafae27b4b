package analyzers

import (
	"fmt"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

func TestSyntax(t *testing.T) {
	s := &SyntaxFacts{tsextract.Extract(tsextract.Package{Platforms: model.Weavetab, Files: files.InMemory(map[string]string{
		"index.js": `import { z } from "zod"; import "./old.cjs";
// process.exit(1); shape.a = z.string()
const unused = "mark", root = "/" + "srv", shape = { size: z.string().min(1) };
if (process.env.MODE === root) process.exitCode = 1;
function f(process, root) { root = process.x; return "kept" }
export default { tools: [], f, shape };`,
		"old.cjs": `module.exports = typeof process;`,
	})})}
	var got string
	for _, name := range []string{"process", "module", "require"} {
		for _, use := range s.Globals(name) {
			got += fmt.Sprintln(use.ChainSpan.Text(), use.IsAssigned, use.Timing, use.ComparedWith != nil && use.ComparedWith.Text == "/srv")
		}
	}
	for _, call := range s.Calls("string") {
		got += fmt.Sprintln(call.Callee, call.TargetSpan.Text(), call.OnLoad)
	}
	for _, binding := range s.Bindings("root") {
		got += fmt.Sprintln(binding.Span.Text(), binding.IsConstant, len(binding.References))
	}
	got += fmt.Sprintln(s.Uses("mark"), s.Uses("kept"), s.Uses("size"), s.Uses("exit"))
	const want = `process.env.MODE false {true} true
process.exitCode true {false} false
process false {false} false
module.exports true {true} false
z.string size true
root true 1
root false 1
false true true false
`
	if got != want {
		t.Errorf("got\n%swant\n%s", got, want)
	}
}
