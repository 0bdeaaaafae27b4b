package version_test

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestRanges(t *testing.T) {
	cases := map[string]linttest.Case{}
	for _, test := range []struct{ sdk, engine, want string }{
		{"^2.6.4-beta.1", "^2.6.4", ""},
		{"2.6.4-beta.1", "^2.6.4", ""},
		{">=2.6.2 <3", "~2.6.2", ""},
		{"latest", "latest", ""},
		{"^2.6.4", ">=2.6.0", "note range-conflict: start at different"},
		{"^2.6.4", ">=2.6.0 <2.6.4", "warning range-conflict: no version in common"},
		{"^1.0.0", "^2.6.4", "warning range-conflict: no version in common"},
		{"^2.6.4", ">3 <2", "warning invalid-range: any version"},
		{"workspace:*", "^2.6.4", "note misread-range: misread"},
		{"^2.6.4 || ^3.0.0", "^2.6.4", "note misread-range: misread"},
		{">= 2.6.2", ">=2.6.2", "note misread-range: Weavetab 2.6.4 will"},
	} {
		cases[test.sdk+" and "+test.engine] = linttest.Case{Want: test.want, Files: rule.Example{
			"package.json":  `{"dependencies": {"@weavetab/sdk": "` + test.sdk + `"}}`,
			"weavetab.json": `{"engines": {"weavetab": "` + test.engine + `"}}`,
		}}
	}
	linttest.Run(t, model.Weavetab, "version/", cases)
}

func TestPackage(t *testing.T) {
	changed := func(text string) rule.Example { return rule.Example{"package.json": text} }
	importing := func(name, sdk string) rule.Example {
		return rule.Example{
			"package.json": `{"dependencies": {"@weavetab/sdk": "` + sdk + `"}}`,
			"src/index.ts": "import { " + name + ` } from "@weavetab/sdk";` + "\nexport default { tools: [], kept: () => " + name + " };",
		}
	}
	linttest.Run(t, model.Weavetab, "version/", map[string]linttest.Case{
		"no version":            {Files: changed(`{"version": null}`), Want: "error missing: has no"},
		"SDK before every host": {Files: changed(`{"dependencies": {"@weavetab/sdk": "^1.0.0"}}`), Want: "warning invalid-range: ends before Weavetab 2.5.0"},
		"SDK from long ago on":  {Files: changed(`{"dependencies": {"@weavetab/sdk": "^2.0.0"}}`)},
		"SDK at a beta":         {Files: changed(`{"dependencies": {"@weavetab/sdk": "2.5.0-beta.2"}}`)},
		"SDK after every host":  {Files: changed(`{"dependencies": {"@weavetab/sdk": "^3.0.0"}}`)},
		"malformed SDK range":   {Files: changed(`{"dependencies": {"@weavetab/sdk": "^2.6.4.1"}}`), Want: "warning invalid-range: cannot install"},
		"SDK in a folder":       {Files: changed(`{"dependencies": {"@weavetab/sdk": "~/sdk"}}`), Want: "note misread-range: misread"},
		"range as a number":     {Files: rule.Example{"weavetab.json": `{"engines": {"weavetab": 2.6}}`}, Want: "warning invalid-range: 2.6 is not a string"},
		"no Node range":         {Files: changed(`{"engines": null}`), Want: "warning no-range: engines.node"},
		"none asked for":        {Files: changed(`{"engines": null}`), Options: analyzers.Options{Host: "2.6.2"}},
		"Node 20, any":          {Files: changed(`{"engines": {"node": "20.x || >=22"}}`), Want: "warning node-floor: Node 20.0.0"},
		"Node 22, any":          {Files: changed(`{"engines": {"node": ">=22"}}`)},
		"dev range apart":       {Files: changed(`{"devDependencies": {"@weavetab/sdk": "~2.5.0"}}`), Want: "warning range-conflict: the SDK ranges"},
		"newer export":          {Files: importing("PluginError", "^2.6.0"), Want: "warning unavailable-api: in 2.6.0 and 2.6.1"},
		"export that went":      {Files: importing("auditAgentsMd", "^2.6.2"), Want: "error unavailable-api: in 2.6.3 and 2.6.4"},
		"export old enough":     {Files: importing("definePrompt", "^2.6.1")},
		"loose peer range": {Want: "warning range-conflict: peer range", Files: rule.Example{
			"package.json":  `{"dependencies": null, "peerDependencies": {"@weavetab/sdk": ">=2.5.0"}}`,
			"weavetab.json": `{"engines": {"weavetab": ">=2.6.0"}}`,
		}},
		"old lock, one finding": {
			Files: rule.Example{"package-lock.json": `{"version": "0.9.0", "packages": {"": {"version": "0.9.0"}}}`},
			Want:  "warning stale-lock: another release",
		},
		"lock format 1": {
			Files: rule.Example{"package-lock.json": `{"dependencies": {"@weavetab/sdk": {"version": "2.5.0"}}}`},
			Want:  "warning stale-lock: locked at",
		},
	})
}

func TestOnlyAVersionThatServesNothingElseIsFixed(t *testing.T) {
	for members, want := range map[string]string{
		`version: '0.9.0' /* the version */`: "safe", `version: "0.9.0", url() { return API + this.version }`: "with consent",
		`version: ["0", "9", "0"].join(".")`: "", `version: API`: "", `version: data.version`: "", `...data`: "",
		`version: "__VERSION__"`: "", `version: "0.0.0-development"`: "",
	} {
		files := rule.Example{
			"src/index.ts":  `import data from "./data.json"; const API = "2.1.0"; export default { ` + members + ", tools: [] };",
			"src/data.json": `{"version": "0.8.0"}`,
		}
		if !strings.Contains(members, "data") {
			files["src/index.ts"] = strings.TrimPrefix(files["src/index.ts"], `import data from "./data.json";`)
		}
		found := linttest.Only(linttest.Lint(t, model.Weavetab, files, analyzers.Options{}), "version/mismatch")
		got := ""
		if len(found) == 1 && len(found[0].Fixes) > 0 {
			got = map[bool]string{true: "safe", false: "with consent"}[found[0].Fixes[0].Safe]
		}
		if len(found) != 1 || got != want {
			t.Errorf("%s gives %+v", members, found)
		}
	}
}
