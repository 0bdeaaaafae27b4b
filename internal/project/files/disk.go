package files

import (
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"
)

// OnDisk returns the package in a folder. Buffers stand in for the saved text of files. Their names
// are from the root, and start with "../" for a file beyond it.
func OnDisk(root string, buffers map[string]string) (*FS, error) { return OnDiskIn("", root, buffers) }

// OnDiskIn is OnDisk for a package that was found by searching tree, a folder with its links resolved.
// That folder may stand for its repository when nothing else marks one.
func OnDiskIn(tree, root string, buffers map[string]string) (*FS, error) {
	root, err := filepath.Abs(root)
	if err == nil {
		root, err = filepath.EvalSymlinks(root)
	}
	if err != nil {
		return nil, err
	}
	folder := &disk{root: root, repository: sync.OnceValue(func() string { return repositoryOf(root, tree) })}
	for dir := root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		folder.modules = append(folder.modules, filepath.Join(filepath.Dir(dir), "node_modules"))
	}
	if len(buffers) == 0 {
		return newFS(folder), nil
	}
	return newFS(newOverlay(folder, buffers)), nil
}

// errLinkCycle stands for the one failure of filepath.EvalSymlinks that has no value to compare with.
var errLinkCycle = errors.New("its links lead in a circle")

type disk struct {
	root       string // absolute, with links resolved
	repository func() string
	modules    []string // the node_modules above root
	// Resolving imports asks for the same names again and again.
	resolved sync.Map // name to *resolution
	located  sync.Map // name to location
	listed   sync.Map // the name of a folder that was listed to its entries
}

type location struct {
	path string // absolute, with links resolved
	info fs.FileInfo
	err  error
}

// A resolution is what resolve returns.
type resolution struct {
	name string
	info fs.FileInfo
	err  error
}

func (d *disk) resolve(name string) (string, fs.FileInfo, error) {
	cached, ok := d.resolved.Load(name)
	if !ok {
		cached, _ = d.resolved.LoadOrStore(name, d.confine(name))
	}
	found := cached.(*resolution)
	return found.name, found.info, found.err
}

// confine locates a name, and refuses it if that is where a lint may not read.
func (d *disk) confine(name string) *resolution {
	if path.IsAbs(name) || filepath.VolumeName(name) != "" {
		return &resolution{err: ErrOutside}
	}
	found := d.locate(name)
	switch {
	case found.err != nil && !d.allows(d.absolute(name)), found.err == nil && !d.allows(found.path):
		return &resolution{err: ErrOutside} // also when missing, or the answer would tell what exists out there
	case found.err != nil:
		return &resolution{err: WithoutPath(found.err)}
	}
	resolved, err := filepath.Rel(d.root, found.path)
	return &resolution{filepath.ToSlash(resolved), found.info, err}
}

// locate resolves links one segment at a time, so that each folder costs one system call per lint.
func (d *disk) locate(name string) location {
	if cached, ok := d.located.Load(name); ok {
		return cached.(location)
	}
	var found location
	if base := path.Base(name); base == "." || base == ".." {
		found.path = d.absolute(name)
	} else {
		found = d.locate(path.Dir(name))
		found.path = filepath.Join(found.path, base)
	}
	if found.err == nil {
		found.info, found.err = os.Lstat(found.path)
	}
	// Windows reports a junction as irregular.
	if found.err == nil && found.info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0 {
		found.path, found.err = filepath.EvalSymlinks(found.path)
		if found.err == nil {
			found.info, found.err = os.Stat(found.path)
		} else if _, namesFile := errors.AsType[*fs.PathError](found.err); !namesFile && !errors.Is(found.err, syscall.ENOTDIR) {
			found.err = errLinkCycle
		}
	}
	d.located.Store(name, found)
	return found
}

func (d *disk) allows(target string) bool {
	return within(d.root, target) || slices.ContainsFunc(d.modules, func(dir string) bool { return within(dir, target) }) ||
		within(d.repository(), target) && !isPrivate(d.root, target)
}

func (d *disk) absolute(name string) string { return filepath.Join(d.root, filepath.FromSlash(name)) }

func (d *disk) read(name string) ([]byte, error) {
	data, err := os.ReadFile(d.absolute(name))
	return data, WithoutPath(err)
}

func (d *disk) list(name string) ([]fs.DirEntry, error) {
	entries, err := os.ReadDir(d.absolute(name))
	d.listed.Store(name, slices.Clone(entries)) // callers may filter theirs in place
	return entries, WithoutPath(err)
}

func within(dir, target string) bool {
	rest, ok := strings.CutPrefix(target, dir)
	return ok && (rest == "" || os.IsPathSeparator(rest[0]))
}
