//go:build e2e && unix

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// canary is in the files and the environment that a lint must never show.
const canary = "CANARY"

// What any one package may cost. The time is the processor's, with room for a slow machine.
const (
	maxTime   = 10 * time.Second
	maxMemory = 1 << 30 // bytes, of the largest process
)

var platforms = map[string]model.Platform{"weavetab": model.Weavetab, "mcp": model.MCP, "webmcp": model.WebMCP, "weave": model.Weave}

// A trial is a package in a folder, with canary files in the folder "outside" beside it.
type trial struct {
	*testing.T
	root string
	env  []string
	user *syscall.Credential // nil for the tests' own
}

func newTrial(t *testing.T, contents map[string]string) *trial {
	t.Helper()
	tree := map[string]string{
		"outside/" + canary + ".md": "",
		"outside/secret.txt":        canary,
		"outside/secret.ts":         "export const text = '" + canary + "'; " + canary + " " + canary,
		"outside/secret.js":         "module.exports = { text: '" + canary + "' };",
		"outside/secret.json":       `{"text": "` + canary + `", "` + canary + `": 1, "type": "` + canary + `", "compilerOptions": {"target": "` + canary + `"}}`,
		"outside/package.json":      `{"name": "` + canary + `", "main": "secret.js"}`,
	}
	for name, text := range contents {
		tree["package/"+name] = text
	}
	return &trial{T: t, root: filepath.Join(linttest.Write(t, tree), "package")}
}

func (t *trial) must(err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// vacate returns the path for a name, at which there is nothing any more.
func (t *trial) vacate(name string) string {
	path := filepath.Join(t.root, name)
	t.must(os.RemoveAll(path))
	t.must(os.MkdirAll(filepath.Dir(path), 0o755))
	return path
}

func (t *trial) write(name, text string) { t.must(os.WriteFile(t.vacate(name), []byte(text), 0o644)) }

// link takes its target from the package's root.
func (t *trial) link(name, target string) {
	t.must(os.Symlink(filepath.Join(t.root, target), t.vacate(name)))
}

func (t *trial) read(name string) string {
	data, err := os.ReadFile(filepath.Join(t.root, name))
	t.must(err)
	return string(data)
}

func (t *trial) replace(name, old, replacement string) {
	t.Helper()
	text := t.read(name)
	if !strings.Contains(text, old) {
		t.Fatalf("%s does not hold %q", name, old)
	}
	t.write(name, strings.Replace(text, old, replacement, 1))
}

// prepend puts code at the start of the entry.
func (t *trial) prepend(code string) { t.replace("src/index.ts", "import ", code+"\n;import ") }

// dropRoot has the linter run as nobody if the tests run as root, who can read anything.
func (t *trial) dropRoot() {
	if os.Geteuid() != 0 {
		return
	}
	const nobody = 65534
	t.user = &syscall.Credential{Uid: nobody, Gid: nobody}
	for _, made := range []string{runnerTemp, filepath.Dir(t.TempDir())} { // both are private when they are made
		t.must(os.Chmod(made, 0o755))
	}
}

func (t *trial) command(arguments ...string) *exec.Cmd {
	command := exec.CommandContext(t.Context(), linter, arguments...)
	command.Dir, command.Env = t.root, append([]string{"SECRET=" + canary, "HOME=" + filepath.Join(t.root, "../outside")}, t.env...)
	command.SysProcAttr = &syscall.SysProcAttr{Credential: t.user}
	return command
}

var goFailure = regexp.MustCompile(`goroutine \d|panic:|runtime error|analysis crashed|a bug in weavetab-lint`)

// run returns all that the linter prints, after checking what holds for every input.
func (t *trial) run(arguments ...string) string {
	t.Helper()
	command := t.command(arguments...)
	output, err := command.CombinedOutput()
	state := command.ProcessState
	if state == nil || !state.Exited() || goFailure.Match(output) || bytes.Contains(output, []byte(canary)) {
		t.Fatalf("%v:\n%.2000s", err, output)
	}
	spent, memory := state.UserTime()+state.SystemTime(), state.SysUsage().(*syscall.Rusage).Maxrss
	if runtime.GOOS != "darwin" {
		memory <<= 10
	}
	t.Logf("cost: %.2f s, %d MiB", spent.Seconds(), memory>>20)
	if spent > maxTime || memory > maxMemory {
		t.Error("that is too much")
	}
	return string(output)
}

func (t *trial) findings(arguments ...string) []finding.Finding {
	t.Helper()
	output := t.run(append(arguments, "--format", "json")...)
	var report struct{ Findings []finding.Finding }
	if err := json.Unmarshal([]byte(output), &report); err != nil {
		t.Fatalf("%v:\n%.2000s", err, output)
	}
	return report.Findings
}

// expect checks that each pattern matches the description of a finding.
func (t *trial) expect(findings []finding.Finding, patterns ...string) {
	t.Helper()
	described := linttest.Describe(findings)
	t.Logf("%.600s", described)
	for _, pattern := range patterns {
		if !regexp.MustCompile(pattern).MatchString(described) {
			t.Errorf("no finding matches %s", pattern)
		}
	}
}

// each runs a table's cases side by side.
func each[Case any](t *testing.T, cases map[string]Case, run func(*testing.T, Case)) {
	t.Helper()
	for name, c := range cases {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			run(t, c)
		})
	}
}

// numbered repeats a format, which gets the count so far.
func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func nested(open, middle, closing string, depth int) string {
	return strings.Repeat(open, depth) + middle + strings.Repeat(closing, depth)
}
