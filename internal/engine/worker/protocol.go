// Package worker lints packages in child processes. Linted code can exhaust memory, overflow the
// stack or never end in ways that no recover or interrupt reaches, and then only a child is lost.
//
// A program that uses a Pool calls ServeIfChild first thing in main, or in TestMain.
package worker

import (
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/detect"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

// A Request names a package to lint.
type Request struct {
	Path    string // a folder, an archive, or a file that may be a document
	Tree    string // the folder that was searched for it, if one was
	Options analyzers.Options
	// Buffers is an editor's unsaved text, by file name from the package root.
	Buffers map[string]string
	Task    Task
	// WantsFootprint asks what the result depends on.
	WantsFootprint bool
	// Threads is how many cores the lint may use. The Pool sets it.
	Threads int
}

// A Task is what to find out about a package.
type Task uint8

// The tasks.
const (
	Check  Task = iota // run the rules
	List               // take the inventory
	Review             // take the inventory, with what the package can do
	Vet                // both Check and Review
)

// isTarball is false for a folder that is merely named like one.
func (r Request) isTarball() bool {
	info, err := os.Stat(r.Path)
	return err == nil && !info.IsDir() && tarball.Is(r.Path)
}

// IsDocument reports whether the request is for a file by itself.
func (r Request) IsDocument() bool {
	info, err := os.Stat(r.Path)
	return err == nil && info.Mode().IsRegular() && !tarball.Is(r.Path)
}

// openDocument reads enough of the file to tell that it is too large.
func (r Request) openDocument() (*files.FS, error) {
	file, err := os.Open(r.Path)
	if err != nil {
		return nil, files.WithoutPath(err)
	}
	defer file.Close()
	data, err := io.ReadAll(io.LimitReader(file, 2*analyzers.MaxDocument+2)) // UTF-16 takes twice the room
	return files.InMemory(map[string]string{filepath.Base(r.Path): string(data)}), files.WithoutPath(err)
}

// isInstalled goes by where the package really is: a link from node_modules leads to the user's own.
func (r Request) isInstalled() bool {
	resolved, err := filepath.EvalSymlinks(r.Path)
	return err == nil && slices.Contains(strings.Split(filepath.ToSlash(resolved), "/"), "node_modules")
}

func (r Request) open() (*files.FS, error) {
	if r.isTarball() {
		return tarball.Open(r.Path)
	}
	if r.IsDocument() {
		return r.openDocument()
	}
	return files.OnDiskIn(r.Tree, r.Path, r.Buffers)
}

// home names the file that stands for the package, without reading any.
func (r Request) home() string {
	if r.IsDocument() {
		return filepath.Base(r.Path)
	}
	if fsys, err := files.OnDisk(r.Path, nil); err == nil {
		return detect.Home(fsys)
	}
	return "package.json"
}

// A response is the child's answer to a Request. Both travel as gob.
type response struct {
	// IsInterim says that the answer is still to come. Step, if set, is the one of tsextract.Steps that has begun.
	IsInterim bool
	Step      string
	Result    lint.Result
	// Failure is the error of the task, and NothingToLint is set if that was lint.ErrNothing.
	Failure       string
	NothingToLint bool
}

// limitPrefix starts the last words, on standard error, of a child that stops itself.
const limitPrefix = "limit: "
