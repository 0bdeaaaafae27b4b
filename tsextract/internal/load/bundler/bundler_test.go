package bundler_test

import (
	"fmt"
	"maps"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundler"
)

func build(script string) map[string]string {
	return map[string]string{"package.json": fmt.Sprintf(`{"scripts": {"build": %q}}`, script), "tasks/make.mjs": `import { build } from "esbuild";
		const entryPoints = [{ in: "src/a.ts", out: "cli" }]; await build({ entryPoints, outdir: "out" });`}
}

func TestLoad(t *testing.T) {
	for name, c := range map[string]struct {
		files map[string]string
		want  string
	}{
		"tsup, a list":  {map[string]string{"tsup.config.ts": `export default defineConfig([{ entry: ["src/a.ts", "src/x/b.ts"] }] as Options[]);`}, "src/a.ts>dist/a src/x/b.ts>dist/x/b"},
		"tsdown, named": {map[string]string{"tsdown.config.mts": `export default merge(base, { entry: { cli: "./src/x/b.ts" }, outDir: "lib" });`}, "src/x/b.ts>lib/cli"},
		"package.json":  {map[string]string{"package.json": `{"tsup": {"entry": ["src/x/b.ts"], "loader": {".sql": "text", ".png": "file"}}}`}, "src/x/b.ts>dist/b .sql"},
		"webpack":       {map[string]string{"webpack.config.js": `module.exports = { entry: "./src/a.ts", output: { path: path.resolve(__dirname, "out"), filename: "s.js" } };`}, "src/a.ts>out/s"},
		"Vite": {map[string]string{"vite.config.ts": `export default { resolve: { alias: { "@": fileURLToPath(new URL("./src", import.meta.url)) } },
			define: { NAME: JSON.stringify("n"), VERSION: JSON.stringify(pkg.version), DEBUG: "false", "a b": "1" } };`}, `DEBUG:false NAME:"n" VERSION: @:src`},
		"esbuild":         {build(`esbuild src/a.ts --bundle --outfile=out/s.cjs --define:A=1 "--define:B=\"$B\"" --loader:.md=text`), "src/a.ts>out/s A:1 B: .md"},
		"flags apart":     {build(`tsc && bunx tsdown --no-config -d out src/x/b.ts --define.A=true`), "src/x/b.ts>out/b A:true"},
		"Bun":             {build(`bun build ./src/a.ts --compile --outfile out/server --define A=1`), "src/a.ts>out/server A:1"},
		"a build script":  {build(`node tasks/make.mjs`), "src/a.ts>out/cli"},
		"Wrangler's TOML": {map[string]string{"wrangler.toml": "main = 'src/a.ts'\n[[rules]]\ntype = 'Text'\nglobs = ['**/*.yaml']\n[define]\nA = '1'"}, "src/a.ts> A:1 .yaml"},
		"Wrangler's JSON": {map[string]string{"wrangler.jsonc": `{"main": "src/a.ts", /* c */}`}, "src/a.ts>"},
		"not a script":    {map[string]string{"tsup.config.ts": `export default { entry: [`, "wrangler.toml": "main = "}, ""},
	} {
		contents := map[string]string{"src/a.ts": "", "src/x/b.ts": ""}
		maps.Copy(contents, c.files)
		config := bundler.Load(files.InMemory(contents), ".")
		var got string
		for _, entry := range config.Entries {
			got += entry.Source + ">" + entry.Output + " "
		}
		got = strings.NewReplacer("map[", " ", "[", " ", "]", " ").Replace(fmt.Sprint(got, config.Define, config.Alias, config.Text))
		got = strings.Join(strings.Fields(got), " ")
		if got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}
