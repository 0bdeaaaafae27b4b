// Package spawn starts this program again as a worker.
//
// It imports next to nothing, so that it is initialised before the large libraries are. That is why
// it uses os.StartProcess: os/exec would come after them.
package spawn

import (
	"errors"
	"os"
	"sync/atomic"
)

// A worker finds the marker in its environment, and the value says when it is to start serving.
const (
	marker         = "WEAVETAB_LINT_WORKER"
	inMain, atInit = "main", "init"
)

var isEmbedded atomic.Bool

// Embed makes workers serve while packages are initialised, for a program whose main is not ours.
func Embed() { isEmbedded.Store(true) }

// IsEmbeddedWorker reports whether this process was started by Start after Embed.
func IsEmbeddedWorker() bool { return os.Getenv(marker) == atInit }

// IsWorker reports whether this process was started by Start.
func IsWorker() bool { return os.Getenv(marker) != "" }

// A Process is a running worker, with our ends of its standard streams.
type Process struct {
	*os.Process
	Stdin, Stdout, Stderr *os.File
}

var spare atomic.Pointer[Process]

// Ahead starts the process that the next Start returns. A failure is left for Start to meet again.
func Ahead() {
	process, _ := Start()
	spare.Store(process)
}

// StopSpare ends the process that Ahead started, if nothing has asked for it.
func StopSpare() {
	if process := spare.Swap(nil); process != nil {
		process.Stop()
	}
}

// Start returns a new worker. It ends by itself when Stdin closes, as it does if this process dies.
func Start() (*Process, error) {
	if process := spare.Swap(nil); process != nil {
		return process, nil
	}
	program, err := os.Executable()
	if err != nil {
		return nil, err
	}
	theirIn, stdin, inErr := os.Pipe()
	stdout, theirOut, outErr := os.Pipe()
	stderr, theirErr, errErr := os.Pipe()
	defer closeAll(theirIn, theirOut, theirErr)
	process := &Process{Stdin: stdin, Stdout: stdout, Stderr: stderr}
	if err = errors.Join(inErr, outErr, errErr); err == nil {
		process.Process, err = os.StartProcess(program, []string{program},
			&os.ProcAttr{Env: environment(), Files: []*os.File{theirIn, theirOut, theirErr}})
	}
	if err != nil {
		closeAll(stdin, stdout, stderr)
		return nil, err
	}
	return process, nil
}

// Stop kills the worker and waits for it. The state is nil if it has been waited for before.
func (p *Process) Stop() *os.ProcessState {
	_ = p.Kill() // it may have ended already
	state, _ := p.Wait()
	closeAll(p.Stdin, p.Stdout, p.Stderr)
	return state
}

// environment holds nothing of the user's, so results cannot depend on it and no secret is near
// the linted code.
func environment() []string {
	when := inMain
	if isEmbedded.Load() {
		when = atInit
	}
	return []string{
		marker + "=" + when,
		"TZ=UTC",
		"GOGC=off", // during start-up; the worker paces the collector from there
		"GOTRACEBACK=none",
		"SYSTEMROOT=" + os.Getenv("SYSTEMROOT"), // Windows loads system libraries from it
	}
}

func closeAll(files ...*os.File) {
	for _, file := range files {
		_ = file.Close()
	}
}
