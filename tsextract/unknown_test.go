package tsextract_test

import "testing"

func TestUnknownTextNeverLeaksIntoAName(t *testing.T) {
	for expression, want := range map[string]string{
		`host.replace(/[^a-z]/g, "")`:                          "",
		`host.replaceAll(/\d/g, () => "_")`:                    "",
		`host.slice(0, 4) + "_status"`:                         "",
		`host.charAt(0) + "_status"`:                           "",
		`host.split(/\d/)[0]`:                                  "",
		`host.match(/[a-z]+/)[0]`:                              "",
		`[...host].reverse().join("")`:                         "",
		`host.toUpperCase().substring(2)`:                      "",
		`host.padEnd(40, "_").substr(1)`:                       "",
		`Buffer.from(host).toString("hex")`:                    "",
		`"a" + host.charCodeAt(0)`:                             "",
		`[...host.matchAll(/[a-z]+/g)][0][0]`:                  "",
		`btoa(host)`:                                           "",
		`(host + "/notes.json").split("/").at(-1).slice(0, 5)`: "notes",
		`(host + "_notes").replace(host, "my")`:                "my_notes",
	} {
		code := extractServer(map[string]string{"src/index.ts": serverHeader + "import os from 'node:os'; const host = `${os.hostname()}`; serve(" + expression + ");"})
		if len(code.Definitions) != 1 {
			t.Errorf("%s: %d tools, and the gaps %v", expression, len(code.Definitions), code.Gaps)
		} else if got := code.Definitions[0].Name.Str(); got != want || code.Complete() != (want != "") {
			t.Errorf("%s: the name is %q, and the gaps %v", expression, got, code.Gaps)
		}
	}
}
