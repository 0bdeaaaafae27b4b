package worker

import (
	"cmp"
	"context"
	"encoding/gob"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
)

// Causes of a child's death, as the end of a finding's message.
const (
	outOfMemory = "the analysis needed more than the limit of 1 GiB of memory"
	blocked     = "the analysis did not end within the limit of 5 minutes"
	tooDeep     = "the analysis ran out of stack: something is nested or recurses too deeply"
)

// A child is the parent's handle on one worker process.
type child struct {
	process   *spawn.Process
	requests  *sender
	responses *gob.Decoder
	lastWords chan string // the start of its standard error, once it has ended
}

// A crashError says why a child died during a lint.
type crashError struct {
	cause string
	step  string // the last that it began, if any
}

func (e *crashError) Error() string { return e.cause }

func startChild() (*child, error) {
	process, err := spawn.Start()
	if err != nil {
		return nil, fmt.Errorf("cannot start a worker process: %w", err)
	}
	c := &child{process, newSender(process.Stdin), gob.NewDecoder(process.Stdout), make(chan string, 1)}
	go func() {
		words, _ := io.ReadAll(io.LimitReader(process.Stderr, 4<<10))
		_, _ = io.Copy(io.Discard, process.Stderr) // or the child would block on a full pipe
		c.lastWords <- string(words)
	}()
	return c, nil
}

// ask sends one request. After an error, which is ctx's or a *crashError, the child is gone.
func (c *child) ask(ctx context.Context, request Request) (response, error) {
	watched, end := context.WithCancelCause(ctx)
	defer end(nil)
	defer time.AfterFunc(maxWallTime, func() { end(&crashError{cause: blocked}) }).Stop()
	go guardResidentMemory(watched, c.process.Pid, func() { end(&crashError{cause: outOfMemory}) })
	spare := context.AfterFunc(watched, c.kill)
	var answer response
	step, err := "", c.requests.send(request)
	for err == nil {
		answer = response{}
		if err = c.responses.Decode(&answer); !answer.IsInterim {
			break
		}
		step = cmp.Or(answer.Step, step)
	}
	if spare() && err == nil {
		return answer, nil
	}
	c.kill()
	words := <-c.lastWords
	state := c.process.Stop()
	switch {
	case ctx.Err() != nil:
		return response{}, ctx.Err()
	case watched.Err() != nil:
		return response{}, &crashError{context.Cause(watched).Error(), step}
	default:
		return response{}, &crashError{causeOfDeath(words, state.String()), step}
	}
}

func (c *child) kill() { _ = c.process.Kill() } // it may have ended already

// causeOfDeath puts what the watchdog or the Go runtime wrote into words for the package's author.
func causeOfDeath(lastWords, exitState string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(lastWords), "\n")
	switch {
	case strings.HasPrefix(first, limitPrefix):
		return strings.TrimPrefix(first, limitPrefix)
	case strings.Contains(lastWords, "stack overflow"):
		return tooDeep
	case strings.Contains(lastWords, "out of memory"), strings.Contains(lastWords, "cannot allocate memory"):
		return outOfMemory
	case first == "":
		return "the analysis was stopped from outside (" + exitState + "), perhaps for lack of memory"
	default:
		return "the analysis crashed: " + strings.TrimPrefix(first, "panic: ")
	}
}
