// Package atomicfile writes the files that a user keeps: a fix, a report or a baseline.
// At any moment the file is wholly old or wholly new, and it keeps its owner and its mode.
package atomicfile

import (
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// ErrReadOnly is the reason for leaving alone a file that its owner may not write, even when we could.
var ErrReadOnly = errors.New("it is read-only")

// A Staged file has its new content on disk beside it. Staging is what can fail for lack of room or
// rights, so several files can be staged before any is replaced.
type Staged struct {
	root            *os.Root
	name, temporary string
}

// Stage prepares to create or replace the regular file name. Unless it fails, Discard must follow.
func Stage(root *os.Root, name string, data []byte) (*Staged, error) {
	mode := fs.FileMode(0o600) // until it has the old file's
	old, err := root.Lstat(name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		mode, err = 0o666, nil
	case err == nil:
		err = replaceable(old)
	}
	if err != nil {
		return nil, err
	}
	staged := &Staged{root: root, name: name, temporary: filepath.Join(filepath.Dir(name), "."+rand.Text()+".tmp")}
	file, err := root.OpenFile(staged.temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return nil, err
	}
	if err := errors.Join(files.WithoutPath(fill(file, data, old)), file.Close()); err != nil {
		staged.Discard()
		return nil, err
	}
	return staged, nil
}

func replaceable(old fs.FileInfo) error {
	const ownerWrite = 0o200
	switch {
	case !old.Mode().IsRegular():
		return files.ErrNotRegular
	case old.Mode()&ownerWrite == 0:
		return ErrReadOnly
	default:
		return nil
	}
}

func fill(file *os.File, data []byte, old fs.FileInfo) error {
	if _, err := file.Write(data); err != nil {
		return err
	}
	if old != nil {
		if err := copyOwner(file, old); err != nil {
			return fmt.Errorf("it would get another owner: %w", files.WithoutPath(err))
		}
		// A change of owner clears the setuid bit, so the mode comes second.
		if err := file.Chmod(old.Mode()); err != nil {
			return err
		}
	}
	return file.Sync()
}

// Commit puts the new content in the file's place.
func (s *Staged) Commit() error { return s.root.Rename(s.temporary, s.name) }

// Discard removes the new content, unless it was committed.
func (s *Staged) Discard() { _ = s.root.Remove(s.temporary) }
