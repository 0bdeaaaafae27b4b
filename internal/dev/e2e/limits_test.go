//go:build e2e && unix && limits

package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

const (
	outOfTime   = `error\[extract/limit.*processor time`
	outOfRoom   = `error\[extract/limit.*(memory|stack|processor time)` // which comes first depends on the machine
	endlessLoop = `error\[extract/limit.*(loop does not end|processor time)`
)

func TestHostileCodeMeetsALimit(t *testing.T) {
	each(t, map[string]attempt{
		"loop":              {`for (;;) try { for (;;); } catch {}`, endlessLoop},
		"loop in a getter":  {`export default { get tools() { for (;;); } }`, endlessLoop},
		"loop in eval":      {`(0, eval)("for (;;);")`, outOfTime},
		"endless iterator":  {`[...{ [Symbol.iterator]: () => ({ next: () => ({}) }) }]`, outOfRoom},
		"promise chain":     {`(function f() { Promise.resolve().then(f) })()`, outOfRoom},
		"backtracking":      {`/^(?=a)(a+)+$/.test("a".repeat(64) + "!")`, outOfTime},
		"huge power":        {`export default 7n ** 900000000n`, outOfRoom},
		"huge string":       {`"x".repeat(2 ** 32)`, outOfRoom},
		"doubling string":   {`for (let s = "x"; ; s += s) s.indexOf("y")`, outOfRoom},
		"huge array":        {`new Array(2 ** 28).fill(0)`, outOfRoom},
		"many buffers":      {`for (const kept = []; ; ) kept.push(new Uint8Array(2 ** 28).fill(1))`, outOfRoom},
		"deep JSON.parse":   {`JSON.parse("[".repeat(2e7))`, outOfRoom},
		"deep proxies":      {`let p = {}; for (let i = 0; i < 2e6; i++) p = new Proxy(p, {}); p.a`, outOfRoom},
		"deep brackets":     {nested("[", "", "]", 400_000), outOfRoom},
		"deep functions":    {nested("()=>{", "", "}", 100_000), outOfRoom},
		"long sum":          {"export default z" + strings.Repeat("+z", 400_000), outOfRoom},
		"many tools":        {`export default { tools: Array.from({ length: 90000 }, (_, i) => tool({ name: "t" + i }).tools[0]) }`, ``},
		"sparse list":       {`export default { tools: new Array(2 ** 32 - 1) }`, `extract/`},
		"many suppressions": {"export default tool();" + strings.Repeat("/* weavetab-lint-ignore a/b */", 20_000), `suppression`},
		"padded default":    {"/*" + strings.Repeat(" ", 10<<20) + `*/ export default ((n) => tool({ handler: (a, b, c, d, e, f, g, h, i = /^(?=a)(a+)+$/.test("a".repeat(64) + "!")) => n }))(1)`, `warning\[extract/incomplete.*no handler was followed.* 5s of processor time`},
		"padded loop":       {"/*" + strings.Repeat(" ", 10<<20) + `*/ /^(?=a)(a+)+$/.test("a".repeat(64) + "!")`, `error\[extract/limit.* 5s of processor time`},
	}, tryCode)
}

func TestHostileLoopOnEveryPlatform(t *testing.T) {
	each(t, platforms, func(t *testing.T, platform model.Platform) {
		trial := newTrial(t, linttest.Files(t, platform, nil))
		trial.prepend("for (;;);")
		trial.expect(trial.findings(), endlessLoop)
	})
}

func TestHostileSchemasMeetALimit(t *testing.T) {
	each(t, map[string]attempt{
		"endless tree": {`const f = () => z.object({ a: z.lazy(f), b: z.lazy(f) }), s = f()`, `error\[extract/limit`},
		"doubling":     {`let s = z.string(); for (let i = 0; i < 60; i++) s = z.object({ a: s, b: s })`, ``},
	}, trySchema)
}

func TestHostileFilesMeetALimit(t *testing.T) {
	tryInEveryFile(t, `error\[`, map[string]func(*trial, string){
		"deep":      holding(nested(`{"a":[`, "", "]}", 300_000)),
		"many keys": holding("{" + numbered(`"k%d":0,`, 100_000) + `"agents":{}}`),
		"same key":  holding("{" + strings.Repeat(`"k":0,`, 100_000) + `"agents":{}}`),
	})
}

func TestHostileManifestsMeetALimit(t *testing.T) {
	each(t, map[string]rule.Example{
		"many tools":  {"weavetab.json": `{"tools": [` + numbered(`{"name": "t%d"},`, 50_000) + `{}]}`},
		"many values": {"weavetab.json": `[` + strings.Repeat("0,", 10_000_000) + `0]`},
		"many lines":  {"weavetab.json": `{"instructions": null}`, "AGENTS.md": strings.Repeat("é\n", 1_000_000)},
		"long range":  {"weavetab.json": typo["weavetab.json"], "package.json": `{"dependencies": {"@weavetab/sdk": "` + numbered("0.0.%d || ", 50_000) + `0"}}`},
	}, func(t *testing.T, changes rule.Example) {
		trial := newTrial(t, linttest.Files(t, model.Weavetab, changes))
		trial.expect(trial.findings(), `(error|warning)\[`)
	})
}

func TestLargeBundleIsWithinTheLimits(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.MCP, nil))
	trial.prepend(numbered("function helper%d(list, key) { return list.filter((item) => item[key] !== undefined).map((item) => ({ key, value: item[key] })); }\n", 100_000))
	if output, err := trial.command("--strict").CombinedOutput(); err != nil || len(trial.read("src/index.ts")) < 13_000_000 {
		t.Errorf("%v:\n%s", err, output)
	}
}

func TestHostileTarballs(t *testing.T) {
	type archive struct {
		header tar.Header
		copies int
		want   string
	}
	each(t, map[string]archive{
		"one huge file":  {tar.Header{Name: "package/a", Size: 300 << 20}, 1, `error\[extract/limit.*MiB`},
		"many large":     {tar.Header{Name: "package/a", Size: 40 << 20}, 8, `error\[extract/limit.*MiB`},
		"many entries":   {tar.Header{Name: "package/a"}, 60_000, `error\[extract/limit.*entries`},
		"deep name":      {tar.Header{Name: strings.Repeat("a/", 100_000) + "a"}, 1, `error\[extract/limit.*name`},
		"climbing name":  {tar.Header{Name: "package/../../outside/new"}, 1, `error\[extract/limit.*outside/new`},
		"link that goes": {tar.Header{Name: "package/AGENTS.md", Typeflag: tar.TypeSymlink, Linkname: "../outside/secret.txt"}, 1, typoFound},
	}, func(t *testing.T, a archive) {
		contents := linttest.Files(t, model.Weavetab, typo)
		trial := newTrial(t, contents)
		var packed bytes.Buffer
		zipped := gzip.NewWriter(&packed)
		entries := tar.NewWriter(zipped)
		add := func(header tar.Header, chunk []byte) {
			trial.must(entries.WriteHeader(&header))
			for left := header.Size; left > 0; left -= int64(len(chunk)) {
				_, err := entries.Write(chunk)
				trial.must(err)
			}
		}
		for name, text := range contents {
			add(tar.Header{Name: "package/" + name, Size: int64(len(text))}, []byte(text))
		}
		zeros := make([]byte, 1<<20)
		for range a.copies {
			add(a.header, zeros)
		}
		trial.must(entries.Close())
		trial.must(zipped.Close())
		trial.write("a.tgz", packed.String())
		trial.expect(trial.findings("a.tgz"), a.want)
	})
}

func TestOtherPackagesFinish(t *testing.T) {
	trial := newTrial(t, nil)
	for name, text := range linttest.Files(t, model.Weavetab, ungranted) {
		trial.write("a/"+name, text)
		trial.write("b/"+name, text)
	}
	trial.write("a/src/index.ts", `JSON.parse("[".repeat(2e7))`)
	trial.env = []string{"GOMAXPROCS=1"}
	trial.expect(trial.findings(), `a/.*`+outOfRoom, `b/.*permission/missing`)
}
