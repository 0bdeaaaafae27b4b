//go:build e2e

package e2e

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A running linter has a process group of its own, as under a shell, and an empty folder for temporary files.
type running struct {
	*trial
	command   *exec.Cmd
	output    *bytes.Buffer
	temporary string
}

func (t *trial) start(stdout *os.File, arguments ...string) running {
	if signal.Ignored(os.Interrupt) { // as in a background job; a child inherits that, but not a handler
		signal.Notify(make(chan os.Signal, 1), os.Interrupt)
	}
	r := running{trial: t, command: t.command(arguments...), output: &bytes.Buffer{}, temporary: t.TempDir()}
	r.command.Env = append(r.command.Env, "TMPDIR="+r.temporary)
	r.command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	r.command.Stdout, r.command.Stderr = r.output, r.output
	if stdout != nil {
		r.command.Stdout = stdout
	}
	t.must(r.command.Start())
	return r
}

// workers counts the other live processes of the group.
func (r running) workers() (count int) {
	stats, _ := filepath.Glob("/proc/[0-9]*/stat") // the pattern is valid
	leader := strconv.Itoa(r.command.Process.Pid)
	for _, name := range stats {
		stat, _ := os.ReadFile(name) // it may have ended
		fields := strings.Fields(string(stat[bytes.LastIndexByte(stat, ')')+1:]))
		if len(fields) > 2 && fields[0] != "Z" && fields[2] == leader && filepath.Base(filepath.Dir(name)) != leader {
			count++
		}
	}
	return count
}

func (r running) signalGroup(sent syscall.Signal) {
	r.must(syscall.Kill(-r.command.Process.Pid, sent))
}

func (t *trial) await(what string, holds func() bool) {
	t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatal("waited in vain for " + what)
		}
	}
}

// finish returns the exit status, or -1 for a signal, after checking that nothing is left behind.
func (r running) finish() int {
	r.Helper()
	_ = r.command.Wait() // the status tells
	r.await("the workers to end", func() bool { return r.workers() == 0 })
	inPackages, _ := filepath.Glob(filepath.Join(r.root, "*", "*.tmp"))
	if left, _ := os.ReadDir(r.temporary); len(left)+len(inPackages) > 0 || goFailure.Match(r.output.Bytes()) {
		r.Errorf("left behind: %v %v\n%s", left, inPackages, r.output)
	}
	return r.command.ProcessState.ExitCode()
}

func TestSignalsLeaveNothingBehind(t *testing.T) {
	each(t, map[string]func(running){
		"Ctrl-C":     func(r running) { r.signalGroup(syscall.SIGINT) },
		"terminated": func(r running) { r.must(r.command.Process.Signal(syscall.SIGTERM)) },
		"killed":     func(r running) { r.must(r.command.Process.Kill()) },
	}, func(t *testing.T, stop func(running)) {
		trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
		trial.prepend(`/^(?=a)(a+)+$/.test("a".repeat(64) + "!")`)
		r := trial.start(nil)
		r.await("a worker", func() bool { return r.workers() > 0 })
		time.Sleep(200 * time.Millisecond)
		stop(r)
		if r.finish() != -1 || r.output.Len() > 0 {
			t.Errorf("%v:\n%s", r.command.ProcessState, r.output)
		}
	})
}

func TestClosedPipeLeavesNothingBehind(t *testing.T) {
	trial := newTrial(t, linttest.Files(t, model.Weavetab, ungranted))
	reader, writer, err := os.Pipe()
	trial.must(err)
	defer writer.Close()
	trial.must(reader.Close())
	if r := trial.start(writer); r.finish() == 0 || r.output.Len() > 0 {
		t.Errorf("%v:\n%s", r.command.ProcessState, r.output)
	}
}

func TestCtrlCLeavesEachPackageFixedOrUntouched(t *testing.T) {
	const packages = 30
	trial := newTrial(t, nil)
	contents := linttest.Files(t, model.Weavetab, nil)
	fixable := []string{"weavetab.json", "package.json"}
	for _, name := range fixable {
		contents[name] = strings.Replace(contents[name], "\n}", ",\n}", 1)
	}
	for i := range packages {
		for name, text := range contents {
			trial.write(fmt.Sprintf("%02d/%s", i, name), text)
		}
	}
	isFixed := func(i int, name string) bool {
		text := trial.read(fmt.Sprintf("%02d/%s", i, name))
		if text != contents[name] && !json.Valid([]byte(text)) {
			t.Fatalf("half written: %q", text)
		}
		return text != contents[name]
	}
	r := trial.start(nil, "--fix")
	r.await("the first fix", func() bool { return isFixed(0, "package.json") })
	r.signalGroup(syscall.SIGINT)
	if status := r.finish(); status == 0 && !isFixed(packages-1, "package.json") {
		t.Errorf("an interrupted run passes:\n%s", r.output)
	}
	for i := range packages {
		if isFixed(i, fixable[0]) != isFixed(i, fixable[1]) {
			t.Errorf("package %d is half fixed", i)
		}
	}
}

// A stopped process is the extreme of a busy machine: time passes, and it gets no turn.
func TestStarvedLintStillPasses(t *testing.T) {
	t.Parallel()
	trial := newTrial(t, linttest.Files(t, model.Weavetab, nil))
	trial.prepend(`for (let i = 0; i < 3e6; i++);`)
	r := trial.start(nil, "--strict")
	r.await("a worker", func() bool { return r.workers() > 0 })
	time.Sleep(50 * time.Millisecond)
	r.signalGroup(syscall.SIGSTOP)
	time.Sleep(5 * time.Second)
	r.signalGroup(syscall.SIGCONT)
	if r.finish() != 0 {
		t.Error(r.output)
	}
}
