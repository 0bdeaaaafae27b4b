package packaging_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestDataFiles(t *testing.T) {
	reading := func(statements, name string) rule.Example {
		return rule.Example{entry: "import fs from \"fs\"; import path from \"path\";\nconst here = import.meta.dirname;\n" + statements, name: "a"}
	}
	const read = `fs.readFileSync(path.join(here, "..", "data", "a.txt"));`
	run(t, map[string]linttest.Case{
		"in a function":    {Files: reading("export function f() { "+read+" }", "data/a.txt"), Want: `warning data-file: "data/a.txt"`},
		"as tsc writes it": {Files: reading(`(0, fs.readFileSync)((0, path.join)(here, "../data/a.txt"));`, "data/a.txt"), Want: "error data-file"},
		"a folder":         {Files: reading("fs.readdirSync(`${here}/../data`);", "data/a.txt"), Want: `error data-file: "data"`},
		"not copied":       {Files: reading(`fs.readFileSync(here + "/a.txt");`, "src/a.txt"), Want: `error data-file: the build has no "dist/a.txt"`},
		"packed":           {Files: reading(`fs.readFileSync(here + "/a.txt");`, "dist/a.txt")},
		"tried":            {Files: reading("try { "+read+" } catch {}", "data/a.txt")},
		"looked for":       {Files: reading(`const a = here + "/../data/a.txt"; if (fs.existsSync(a)) fs.readFileSync(a);`, "data/a.txt")},
		"a parameter":      {Files: reading("export function f(here) { "+read+" }", "data/a.txt")},
		"the user's file":  {Files: reading(`export const f = () => fs.readFileSync(path.resolve("data/a.txt"));`, "data/a.txt")},
	})
}
