package files

import (
	"io/fs"
	"slices"
	"strings"
)

// An overlay shows an editor's unsaved buffers in place of, or beside, the saved files.
type overlay struct{ saved, unsaved store }

func (o overlay) resolve(name string) (string, fs.FileInfo, error) {
	resolved, info, err := o.saved.resolve(name)
	if err == nil && info.IsDir() {
		return resolved, info, nil
	}
	if _, buffer, bufferErr := o.unsaved.resolve(name); bufferErr == nil {
		return name, buffer, nil
	}
	return resolved, info, err
}

func (o overlay) read(name string) ([]byte, error) {
	if data, err := o.unsaved.read(name); err == nil {
		return data, nil
	}
	return o.saved.read(name)
}

func (o overlay) list(name string) ([]fs.DirEntry, error) {
	saved, err := o.saved.list(name)
	unsaved, unsavedErr := o.unsaved.list(name)
	if unsavedErr != nil {
		return saved, err
	}
	entries := slices.Concat(saved, unsaved)
	slices.SortStableFunc(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}
