package worker

import (
	"context"
	"errors"
	"runtime"
	"sync/atomic"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
)

// A Pool lints up to a fixed number of packages at once. It starts children as they are needed,
// reuses them, and replaces those that die. It is safe for concurrent use.
type Pool struct {
	turns chan struct{} // holds one token for each lint under way
	idle  chan *child
	load  atomic.Int32 // lints under way or waiting
}

// maxWorkers bounds the memory of a run, since each worker may take 1 GiB.
const maxWorkers = 8

// Parallelism returns the size of pool that suits this machine.
func Parallelism() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }

// NewPool returns a pool of at most size children.
func NewPool(size int) *Pool {
	return &Pool{turns: make(chan struct{}, size), idle: make(chan *child, size)}
}

// Lint does the task of a request in a child. Cancelling ctx kills that child and returns ctx's error.
// A package that passes a limit is no error: the result has a finding that names the cause.
func (p *Pool) Lint(ctx context.Context, request Request) (lint.Result, error) {
	p.load.Add(1)
	defer p.load.Add(-1)
	select {
	case p.turns <- struct{}{}:
		defer func() { <-p.turns }()
	case <-ctx.Done():
		return lint.Result{}, ctx.Err()
	}
	result, err := p.attempt(ctx, request)
	if crash, ok := errors.AsType[*crashError](err); ok && crash.step != "" {
		// All that came before that step can still be reported.
		request.Options.Steps.Failed, request.Options.Steps.Cause = crash.step, crash.cause
		result, err = p.attempt(ctx, request)
	}
	if crash, ok := errors.AsType[*crashError](err); ok {
		// The code is the likely culprit, and without it the manifest can still be judged.
		request.Options.Aborted = crash.cause
		result, err = p.attempt(ctx, request)
	}
	if _, ok := errors.AsType[*crashError](err); ok {
		return lint.Abandoned(request.home(), request.Options.Aborted), nil
	}
	return result, err
}

func (p *Pool) attempt(ctx context.Context, request Request) (lint.Result, error) {
	c, err := p.take()
	if err != nil {
		return lint.Result{}, err
	}
	// Children that each take every core spend a sixth of their time looking for work on them.
	request.Threads = max(1, runtime.GOMAXPROCS(0)/min(int(p.load.Load()), cap(p.turns)))
	answer, err := c.ask(ctx, request)
	if err != nil {
		return lint.Result{}, err
	}
	p.idle <- c
	switch {
	case answer.NothingToLint:
		err = lint.ErrNothing
	case answer.Failure != "":
		err = errors.New(answer.Failure)
	}
	return answer.Result, err
}

func (p *Pool) take() (*child, error) {
	for {
		select {
		case c := <-p.idle:
			if len(c.lastWords) == 0 {
				return c, nil
			}
			c.process.Stop() // it died while idle, which is no fault of the next package
		default:
			return startChild()
		}
	}
}

// Close waits for the lints under way, then ends every child. The pool must not be used again.
func (p *Pool) Close() {
	for range cap(p.turns) {
		p.turns <- struct{}{}
	}
	for len(p.idle) > 0 {
		(<-p.idle).process.Stop()
	}
}
