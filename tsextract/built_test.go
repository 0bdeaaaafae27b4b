package tsextract_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

func TestShippedSourceDoesNotAnswerForTheBuild(t *testing.T) {
	script := strings.Replace(serverHeader, ": string[]", "", 1)
	for name, test := range map[string]struct {
		build, source string
		want          []string // none means that the build must leave a gap
	}{
		"a build of its own":    {script + `serve("built")`, "src/index.ts", []string{"built"}},
		"a build that is blank": {"", "src/index.ts", nil},
		"a build that hands on": {`import { run } from "elsewhere"; run();`, "src/index.ts", nil},
		"source in JavaScript":  {`import { run } from "elsewhere"; run();`, "src/index.js", nil},
	} {
		t.Run(name, func(t *testing.T) {
			fsys := files.InMemory(map[string]string{
				"package.json":  fmt.Sprintf(`{"bin": "dist/index.js", "scripts": {"dev": "tsx %s"}, "dependencies": {"@modelcontextprotocol/sdk": "^1.20.0"}}`, test.source),
				"dist/index.js": test.build,
				test.source:     script + `serve("unbuilt")`,
			})
			packageJSON, _ := fsys.Read("package.json")
			code := tsextract.Extract(tsextract.Package{Files: fsys, Platforms: model.MCP, PackageJSON: manifest.Parse(packageJSON), Built: true})
			var got []string
			for _, definition := range code.Definitions {
				got = append(got, definition.Name.Str())
			}
			if !slices.Equal(got, test.want) || code.Complete() != (test.want != nil) {
				t.Errorf("got %q, with %v", got, code.Gaps)
			}
		})
	}
}

func TestAnEntryPastTheCapIsNamed(t *testing.T) {
	const servers = 25 // one more than are evaluated
	contents, commands := map[string]string{}, []string{}
	for i := range servers {
		contents[fmt.Sprintf("src/s%d.ts", i)] = serverHeader + fmt.Sprintf(`serve("tool_%d")`, i)
		commands = append(commands, fmt.Sprintf(`"s%d": "dist/s%[1]d.js"`, i))
	}
	contents["package.json"] = `{"bin": {` + strings.Join(commands, ", ") + `}, "dependencies": {"@modelcontextprotocol/sdk": "^1.20.0"}}`
	code := extractServer(contents)
	if len(code.Definitions) != servers-1 || len(code.Gaps) != 1 || code.Gaps[0].Span.File.Path != "src/s24.ts" {
		t.Errorf("got %d tools, with %v", len(code.Definitions), code.Gaps)
	}
}
