package worker

import (
	"encoding/gob"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

// ServeIfChild answers requests and never returns if a Pool started this process.
func ServeIfChild() {
	if !spawn.IsWorker() {
		return
	}
	limitRuntime()
	requests := make(chan Request)
	go func() {
		// Reading goes on during a lint, so that a child in an endless loop notices its parent's death.
		for in := gob.NewDecoder(requestPipe()); ; {
			var request Request
			if in.Decode(&request) != nil {
				os.Exit(0)
			}
			requests <- request
		}
	}()
	out := newSender(os.Stdout)
	// The first message describes gob's types, which both sides can thus learn while the lint is under way.
	go func() { _ = out.send(response{IsInterim: true}) }() // a broken pipe shows below
	for request := <-requests; ; request = next(requests) {
		request.Options.Steps.OnBegin = func(name string) { _ = out.send(response{IsInterim: true, Step: name}) } // a broken pipe shows below
		result, err := serve(request)
		answer := response{Result: result, NothingToLint: errors.Is(err, lint.ErrNothing)}
		if err != nil {
			answer.Failure = err.Error()
		}
		if err := out.send(answer); err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(1)
		}
	}
}

func serve(request Request) (result lint.Result, err error) {
	runtime.GOMAXPROCS(min(request.Threads, maxThreads))
	dog := startWatchdog(request.Options.Aborted != "")
	defer dog.stop()
	fsys, err := request.open()
	if refusal, ok := errors.AsType[tarball.RefusalError](err); ok {
		return lint.Abandoned(request.home(), refusal.Error()), nil
	}
	if err != nil {
		return lint.Result{}, err
	}
	dog.files.Store(fsys)
	request.Options.Steps.IsLate = dog.isLate.Load
	// A second attempt does not read the code that ended the first.
	if request.WantsFootprint && request.Options.Aborted == "" && request.Options.Steps.Failed == "" {
		defer func() { result.Footprint = fsys.Footprint() }()
	}
	if request.IsDocument() {
		request.Options.Document = filepath.ToSlash(request.Path)
	}
	if request.isTarball() {
		request.Options.Tarball, request.Options.Publish, request.Options.Bundle = true, true, tarball.IsBundle(request.Path)
	}
	if request.Options.Tarball || request.isInstalled() {
		request.Options.Installed, request.Options.NoConfig = true, true
	}
	switch request.Task {
	case Check:
		return lint.Package(fsys, request.Options)
	case Vet:
		return lint.Vet(fsys, request.Options)
	default:
		return lint.Inspect(fsys, request.Options, request.Task == Review)
	}
}
