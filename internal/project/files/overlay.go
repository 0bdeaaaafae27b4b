package files

import (
	"cmp"
	"errors"
	"io/fs"
	"path"
	"path/filepath"
	"slices"
	"strings"
)

// An overlay shows an editor's unsaved buffers in place of, or beside, the saved files.
type overlay struct {
	saved   *disk
	unsaved store // by path from the top of the disk, since a buffer may lie beyond the package
}

func newOverlay(saved *disk, buffers map[string]string) overlay {
	o, contents := overlay{saved: saved}, map[string]string{}
	for name, text := range buffers {
		contents[o.fromTop(name)] = text
	}
	o.unsaved = InMemory(contents).store
	return o
}

func (o overlay) fromTop(name string) string {
	absolute := o.saved.absolute(name)
	return path.Join(".", filepath.ToSlash(absolute[len(filepath.VolumeName(absolute)):]))
}

func (o overlay) resolve(name string) (string, fs.FileInfo, error) {
	resolved, info, err := o.saved.resolve(name)
	if errors.Is(err, ErrOutside) || err == nil && info.IsDir() {
		return resolved, info, err
	}
	for _, candidate := range []string{name, cmp.Or(resolved, name)} {
		if _, buffer, bufferErr := o.unsaved.resolve(o.fromTop(candidate)); bufferErr == nil {
			return candidate, buffer, nil
		}
	}
	return resolved, info, err
}

func (o overlay) read(name string) ([]byte, error) {
	if data, err := o.unsaved.read(o.fromTop(name)); err == nil {
		return data, nil
	}
	return o.saved.read(name)
}

func (o overlay) list(name string) ([]fs.DirEntry, error) {
	saved, err := o.saved.list(name)
	unsaved, unsavedErr := o.unsaved.list(o.fromTop(name))
	if unsavedErr != nil {
		return saved, err
	}
	entries := slices.Concat(saved, unsaved)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
