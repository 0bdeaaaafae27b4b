package shell_test

import (
	"fmt"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/shell"
)

var scripts = map[string]string{
	`NODE_ENV=production node "my server.js" 2>&1 >log`: `[{["node" "my server.js"] true}]`,
	`echo "a && tsc; b" && node a\ b.js # tsc`:          `[{["echo" "a && tsc; b"] true} {["node" "a b.js"] true}]`,
	`node setup.js || true`:                             `[{["node" "setup.js"] false} {["true"] false}]`,
	`a; (b && c)`:                                       `[{["a"] false} {["b"] true} {["c"] true}]`,
	`sh -c 'tsc && node "$HOME/x"'`:                     `[{["tsc"] true} {["node" "$HOME/x"] true}]`,
	`if [ -d src ]; then tsc; fi`:                       `[{["[" "-d" "src" "]"] false} {["tsc"] false}]`,
	`node dist\index.js --at=$(pwd)`:                    `[{["node" "dist\\index.js" "--at=$(pwd)"] true} {["pwd"] false}]`,
	`if exist dist (rmdir dist)`:                        `[{["sh" "-c" "if exist dist (rmdir dist)"] false}]`,
	`A=1`:                                               `[]`,
}

func TestParse(t *testing.T) {
	for script, want := range scripts {
		var calls []string
		for _, call := range shell.Parse(script) {
			calls = append(calls, fmt.Sprintf("{%q %t}", call.Words, call.Required))
		}
		if got := fmt.Sprint(calls); got != want {
			t.Errorf("%s:\n got %s\nwant %s", script, got, want)
		}
	}
}

func FuzzParse(f *testing.F) {
	for script := range scripts {
		f.Add(script)
	}
	f.Fuzz(func(t *testing.T, script string) {
		for _, call := range shell.Parse(script) {
			if len(call.Words) == 0 {
				t.Fatal("a call has no program")
			}
		}
	})
}
