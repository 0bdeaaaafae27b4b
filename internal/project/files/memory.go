package files

import (
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"
)

// InMemory returns a package made of the given files, by name.
func InMemory(contents map[string]string) *FS {
	tree := memory{".": {name: ".", dir: true}}
	for name, text := range contents {
		if name != "." && fs.ValidPath(name) {
			tree.node(name).text = text
		}
	}
	for _, folder := range tree {
		slices.SortFunc(folder.children, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	}
	return newFS(tree)
}

// memory holds every file and folder by name.
type memory map[string]*node

// node returns the node of a name, creating it and the folders above it.
func (m memory) node(name string) *node {
	found, ok := m[name]
	if !ok {
		found = &node{name: path.Base(name)}
		m[name] = found
		parent := m.node(path.Dir(name))
		parent.dir, parent.children = true, append(parent.children, fs.FileInfoToDirEntry(found))
	}
	return found
}

func (m memory) resolve(name string) (string, fs.FileInfo, error) {
	if !fs.ValidPath(name) {
		return "", nil, ErrOutside
	}
	if found, ok := m[name]; ok {
		return name, found, nil
	}
	return "", nil, fs.ErrNotExist
}

func (m memory) read(name string) ([]byte, error) {
	if found, ok := m[name]; ok && !found.dir {
		return []byte(found.text), nil
	}
	return nil, fs.ErrNotExist
}

func (m memory) list(name string) ([]fs.DirEntry, error) {
	if found, ok := m[name]; ok && found.dir {
		return slices.Clone(found.children), nil
	}
	return nil, fs.ErrNotExist
}

// A node is a file or a folder, and its own fs.FileInfo.
type node struct {
	name, text string
	dir        bool
	children   []fs.DirEntry
}

func (n *node) Name() string       { return n.name }
func (n *node) Size() int64        { return int64(len(n.text)) }
func (n *node) ModTime() time.Time { return time.Time{} }
func (n *node) IsDir() bool        { return n.dir }
func (n *node) Sys() any           { return nil }

func (n *node) Mode() fs.FileMode {
	if n.dir {
		return fs.ModeDir
	}
	return 0
}
