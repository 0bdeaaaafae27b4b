package packaging_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	entry   = "dist/index.js"
	shebang = "#!/usr/bin/env node\n"
	empty   = "export {};\n"
	plugin  = `export default { name: "weavetab-plugin-notes", onLoad() {} };` + "\n"
)

var tarball = analyzers.Options{Tarball: true}

// run lints for publishing, with a built entry unless a case has its own.
func run(t *testing.T, cases map[string]linttest.Case) {
	for name, test := range cases {
		if _, ok := test.Files[entry]; !ok {
			test.Files[entry] = empty
		}
		if found := linttest.Only(linttest.Lint(t, model.Weavetab, test.Files, analyzers.Options{}), "package/"); len(found) > 0 {
			t.Errorf("%s, without --publish:\n%s", name, linttest.Describe(found))
		}
		test.Options.Publish = true
		cases[name] = test
	}
	linttest.Run(t, model.Weavetab, "package/", cases)
}

func TestFiles(t *testing.T) {
	const agents, old = "Keep each note to one sentence.\n", `{"dependencies": {"@weavetab/sdk": "2.6.2"}}`
	run(t, map[string]linttest.Case{
		"a pattern hides the manifest": {Files: rule.Example{"package.json": `{"files": null}`, ".npmignore": "src\r\n*.json\r\n"},
			Want: "error file-left-out"},
		"a tarball holds what it holds": {Files: rule.Example{"package.json": `{"files": []}`}, Options: tarball},
		"main is forced in":             {Files: rule.Example{"package.json": `{"files": null}`, ".gitignore": "dist\n"}},
		"the manifest's entry is not": {Files: rule.Example{"package.json": `{"files": null, "main": null}`, ".gitignore": "dist\n", entry: `import "./a.js";`, "dist/a.js": empty},
			Want: "error file-left-out"},
		"instructions left out": {Files: rule.Example{"package.json": old, "weavetab.json": `{"instructions": null}`, "AGENTS.md": agents},
			Want: "warning file-left-out: AGENTS.md"},
		"instructions that are inline": {Files: rule.Example{"package.json": old, "AGENTS.md": agents}},
		"an export left out": {Files: rule.Example{"package.json": `{"exports": {"./extra": "./extra.js"}}`, "extra.js": empty},
			Want: "error file-left-out"},
		"an export of source":  {Files: rule.Example{"package.json": `{"exports": {"development": "./src/index.ts", "default": "./dist/index.js"}}`}},
		"an export on request": {Files: rule.Example{"package.json": `{"exports": {"source": "./dev.js", "default": "./dist/index.js"}}`, "dev.js": empty}},
		"an export on request and by default": {Files: rule.Example{"package.json": `{"exports": {"source": "./dev.js", "default": "./dev.js"}}`, "dev.js": empty},
			Want: "error file-left-out"},
		"a vendored dependency": {Files: rule.Example{"package.json": `{"dependencies": {"a": "file:vendor/a"}}`, "vendor/a/package.json": "{}"},
			Want: "error file-left-out: installing"},
		"a vendored dependency that is packed": {Files: rule.Example{"package.json": `{"dependencies": {"a": "file:dist/a.tgz"}}`, "dist/a.tgz": "a"}},
		"a main that the host ignores":         {Files: rule.Example{"package.json": `{"main": "index.js"}`}, Want: "warning not-built"},
		"a main without its extension":         {Files: rule.Example{"package.json": `{"main": "dist/index"}`}},
	})
}

func TestBuilds(t *testing.T) {
	const onPack = `"scripts": {"build": "tsc", "prepack": "npm run build"}`
	run(t, map[string]linttest.Case{
		"one finding for one missing build": {Files: rule.Example{entry: "", "package.json": `{"bin": "dist/cli.js"}`, "src/cli.ts": empty},
			Want: "error not-built"},
		"built on packing": {Files: rule.Example{entry: "", "package.json": `{` + onPack + `}`}, Want: "note not-built"},
		"built before the gate": {Files: rule.Example{entry: "", "package.json": `{"scripts": {"prepublishOnly": "tsc && weavetab-lint --publish"}}`},
			Want: "error not-built"},
		"what tsc will write": {Files: rule.Example{
			entry: "", "package.json": `{"files": ["dist/index.js", "weavetab.json"], ` + onPack + `}`,
			"src/index.ts": "import \"./lib/a.js\";\nimport \"yaml\";\nimport type { T } from \"types\";\n" + plugin, "src/lib/a.ts": empty,
		}, Want: "error broken-import: dist/lib/a.js; error missing-dependency; note not-built"},
		"a launcher's import is built on packing": {Files: rule.Example{
			"package.json": `{"bin": "cli.js", ` + onPack + `}`, "cli.js": shebang + `import "./dist/cli.js";`,
		}, Want: "note broken-import"},
		"and would be left out": {Files: rule.Example{
			"package.json": `{"bin": "cli.js", "files": ["weavetab.json"], ` + onPack + `}`, "cli.js": shebang + `import "./dist/cli.js";`,
		}, Want: "error broken-import: will not pack"},
		"no build will write it": {Files: rule.Example{"package.json": `{` + onPack + `}`, entry: `import "./gone.js";`}, Want: "error broken-import"},
		"an old command is rebuilt on packing": {Files: rule.Example{
			"package.json": `{"bin": "dist/cli.js", ` + onPack + `}`, "src/cli.ts": shebang, "dist/cli.js": empty,
		}},
		"what a bundler will write": {Files: rule.Example{entry: "", "package.json": `{"scripts": {"prepack": "tsup"}}`, "src/index.ts": `import "yaml";` + plugin},
			Want: "note not-built"},
	})
}

func TestImports(t *testing.T) {
	const only, dev = `{"files": ["dist/index.js", "weavetab.json"]}`, `{"devDependencies": {"yaml": "2"}}`
	run(t, map[string]linttest.Case{
		"a folder hidden once": {Files: rule.Example{
			"package.json": `{"files": null}`, ".gitignore": "dist/*\n", entry: "import \"./a.js\";\nimport \"./b.js\";\n", "dist/a.js": empty, "dist/b.js": empty,
		}, Want: "error broken-import"},
		"loaded later": {Files: rule.Example{"package.json": only, entry: "export const f = () => import(\"./a.js\");\n", "dist/a.js": empty},
			Want: "warning broken-import"},
		"data that the build did not copy": {Files: rule.Example{entry: `import a from "./a.json" with { type: "json" };`}, Want: "error broken-import"},
		"no extension":                     {Files: rule.Example{entry: `import "./a";`, "dist/a.js": empty}, Want: "error broken-import: does not complete"},
		"require completes names":          {Files: rule.Example{entry: `require("./a");`, "dist/a.js": "exports.a = 1;"}},
		"package.json and a cycle":         {Files: rule.Example{entry: "require(\"../package.json\");\nimport \"./a.js\";", "dist/a.js": `import "./index.js";`}},
		"built-in modules":                 {Files: rule.Example{entry: "import \"fs/promises\";\nimport \"node:sqlite\";\nrequire(\"path\");"}},
		"once for each package": {Files: rule.Example{"package.json": dev, entry: "\nimport \"yaml\";\nimport \"yaml/util\";"},
			Want: "error missing-dependency: only a development dependency"},
		"required at the top": {Files: rule.Example{entry: `const yaml_1 = require("yaml");`}, Want: "error missing-dependency"},
		"required in an ES module": {Files: rule.Example{entry: "import { createRequire } from \"node:module\";\n" +
			"const require = createRequire(import.meta.url);\nrequire(\"../package.json\");\nrequire(\"yaml\");"}, Want: "error missing-dependency: yaml"},
		"required on demand": {Files: rule.Example{entry: "function f() {\n  return require(\"yaml\");\n}"}, Want: "warning missing-dependency"},
		"in a file loaded on demand": {Files: rule.Example{entry: `export const f = () => import("./a.js");`, "dist/a.js": `import "yaml";`},
			Want: "warning missing-dependency"},
		"failure is caught":    {Files: rule.Example{entry: "try {\n  require(\"a\");\n  await import(\"./b.js\");\n} catch {}\nimport(\"c\").catch(() => {});"}},
		"peer and optional":    {Files: rule.Example{"package.json": `{"peerDependencies": {"@a/b": "1"}, "optionalDependencies": {"c": "1"}}`, entry: `import "@a/b/x"; import "c";`}},
		"hoisted from the SDK": {Files: rule.Example{entry: `import "zod";`}, Want: "warning missing-dependency"},
		"hoisted by the lock file's account": {Files: rule.Example{entry: `import "ms";`, "package-lock.json": `{"packages": {"node_modules/debug": {"dependencies": {"ms": "2"}}}}`},
			Want: "warning missing-dependency: debug"},
		"an alias left in": {Files: rule.Example{"tsconfig.json": `{"compilerOptions": {"paths": {"@/*": ["./src/*"]}}}`, "src/a.ts": empty, entry: `import "@/a";`},
			Want: "error missing-dependency: alias"},
		"a half-written build":           {Files: rule.Example{entry: `import { a } from "./a.js"; a();`, "dist/a.js": empty}, Want: "warning broken-import: could not all be checked"},
		"a second entry":                 {Files: rule.Example{"package.json": `{"bin": "cli"}`, "cli": shebang + `require("yaml");`}, Want: "error missing-dependency"},
		"a subpath import":               {Files: rule.Example{"package.json": `{"imports": {"#a": "./dist/a.js"}}`, entry: `import "#a";`, "dist/a.js": empty}},
		"a workspace range in a tarball": {Files: rule.Example{"package.json": `{"dependencies": {"a": "workspace:*"}}`}, Options: tarball, Want: "error local-dependency"},
		"a bundled local dependency":     {Files: rule.Example{"package.json": `{"dependencies": {"a": "file:../a"}, "bundleDependencies": ["a"]}`}},
	})
}

func TestCommandsAndScripts(t *testing.T) {
	run(t, map[string]linttest.Case{
		"a byte order mark": {Files: rule.Example{"package.json": `{"bin": {"a": "./a.js"}}`, "a.js": "\uFEFF" + shebang},
			Want: "error bin-without-shebang: byte order mark"},
		"the bundler adds the shebang": {Files: rule.Example{"package.json": `{"bin": "dist/cli.js"}`, "src/cli.ts": empty, "dist/cli.js": shebang}},
		"TypeScript":                   {Files: rule.Example{"package.json": `{"bin": "cli.ts"}`, "cli.ts": empty}, Want: `error typescript-bin: "cli.ts"`},
		"TypeScript, with a flag": {Files: rule.Example{"package.json": `{"bin": "cli.mts"}`, "cli.mts": "#!/usr/bin/env -S node --experimental-strip-types\r\n"},
			Want: "error typescript-bin"},
		"TypeScript, with a loader": {Files: rule.Example{"package.json": `{"bin": "cli.ts"}`, "cli.ts": "#!/usr/bin/env -S node --import tsx\n"}},
		"TypeScript, with ts-node":  {Files: rule.Example{"package.json": `{"bin": "cli.ts"}`, "cli.ts": "#!/usr/bin/env ts-node\n"}},
		"a shell script":            {Files: rule.Example{"package.json": `{"bin": "run.sh"}`, "run.sh": "exec node dist/index.js\n"}},
		"a greeting on install":     {Files: rule.Example{"package.json": `{"scripts": {"postinstall": "echo thanks", "preinstall": "npx only-allow pnpm"}}`}},
		"a host that runs scripts":  {Files: rule.Example{"package.json": `{"scripts": {"install": "node a.js"}, "dependencies": {"@weavetab/sdk": "2.6.2"}}`}},
		"node-gyp":                  {Files: rule.Example{"package.json": `{"files": null}`, "binding.gyp": "{}"}, Want: "warning install-script"},
		"publishing through another script": {Files: rule.Example{"package.json": `{"scripts": {"publish": "npm run ship", "ship": "tsc && npm publish"}}`},
			Want: "warning publish-script"},
		"a real publish hook": {Files: rule.Example{"package.json": `{"scripts": {"publish": "git push --tags"}}`}},
	})
}

func TestSecrets(t *testing.T) {
	const secret = "warning secret-file"
	run(t, map[string]linttest.Case{
		"in a listed folder":          {Files: rule.Example{"dist/.env.production": "PORT=1\r\nexport API_KEY=\"made-up-value\"\r\n"}, Want: secret + ": API_KEY"},
		"a password in a URL":         {Files: rule.Example{"dist/.env": "DATABASE=postgres://notes:made-up@db/notes"}, Want: secret},
		"a private key":               {Files: rule.Example{"dist/tls.pem": "-----BEGIN EC PRIVATE KEY-----\n"}, Want: secret},
		"a certificate":               {Files: rule.Example{"dist/ca.pem": "-----BEGIN CERTIFICATE-----\n"}},
		"no values":                   {Files: rule.Example{"dist/.env": "API_KEY=\nPORT=300000\nTOKEN=${FROM_ELSEWHERE}\n"}},
		"placeholders":                {Files: rule.Example{"dist/.env": "API_KEY=your-key-here\nTOKEN='changeme'\nSECRET=xxxxxxxx\nDB_PASSWORD=password\nKEY=api_key_goes_here\nDB=postgres://user:password@db/notes"}},
		"a value after a placeholder": {Files: rule.Example{"dist/.env": "API_KEY=REPLACE_ME\nTOKEN=made-up-value\n"}, Want: secret + ": for TOKEN"},
		"a placeholder in JSON":       {Files: rule.Example{"dist/credentials.json": `{"client_secret": "YOUR_CLIENT_SECRET_VALUE"}`}},
		"a sample":                    {Files: rule.Example{"dist/.env.example": "API_KEY=your-key-here\n"}},
		"npm leaves out .npmrc":       {Files: rule.Example{"dist/.npmrc": "_authToken=made-up"}},
		"another packer did not":      {Files: rule.Example{".npmrc": "_authToken=made-up"}, Options: tarball, Want: secret},
	})
}

func TestAServersInstallScript(t *testing.T) {
	for script, want := range map[string]int{"node ./setup.js": 1, "node setup.js || true": 0, "node dist/index.js": 0, "node -e 0": 0} {
		example := rule.Example{"package.json": `{"scripts": {"postinstall": "` + script + `"}, "files": ["dist"]}`, "setup.js": empty, entry: shebang}
		if found := linttest.Only(linttest.Lint(t, model.MCP, example, analyzers.Options{Publish: true}), "package/"); len(found) != want {
			t.Errorf("%s:\n%s", script, linttest.Describe(found))
		}
	}
}
