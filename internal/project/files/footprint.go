package files

import (
	"io/fs"
	"path/filepath"
	"slices"
)

// A Footprint is all that a lint looked at on disk, by absolute path. No change elsewhere can alter its result.
type Footprint map[string]Use

// A Use is a set of things about a path on which a lint depends.
type Use uint8

// The uses.
const (
	Existence Use = 1 << iota
	Content
	Entries // of a folder
)

// Add notes a use of a path, and that the folders above it must stay where they are.
func (f Footprint) Add(path string, use Use) {
	f[path] |= use | Existence
	for dir := filepath.Dir(path); f[dir] == 0; dir = filepath.Dir(dir) {
		f[dir] = Existence
	}
}

// Includes reports whether a change to a path matters. For cameOrWent false, only its content has changed.
func (f Footprint) Includes(path string, cameOrWent bool) bool {
	if !cameOrWent {
		return f[path]&Content != 0
	}
	// The path may have come with new folders, of which nobody tells. The nearest known one
	// matters if it was listed, or was looked for and was no folder.
	known := path
	for f[known] == 0 && known != filepath.Dir(known) {
		known = filepath.Dir(known)
	}
	return f[path] != 0 || f[known]&(Entries|Content) != 0
}

// Footprint returns what has been looked at so far, found or not. It is nil for a package in memory.
func (f *FS) Footprint() Footprint { return f.store.footprint() }

func (memory) footprint() Footprint    { return nil }
func (o overlay) footprint() Footprint { return o.saved.footprint() }

func (d *disk) footprint() Footprint {
	footprint := Footprint{}
	for name, found := range d.located.Range {
		use := Content
		if at := found.(location); at.err == nil && at.info.IsDir() {
			use = Existence
		}
		footprint.Add(d.absolute(name.(string)), use) // which may be a link
		footprint.Add(found.(location).path, use)
	}
	for name, entries := range d.listed.Range {
		dir := d.absolute(name.(string))
		footprint.Add(dir, Entries)
		for _, entry := range entries.([]fs.DirEntry) {
			if !entry.Type().IsRegular() { // so that a folder that was passed over is not taken for a new one
				footprint.Add(filepath.Join(dir, entry.Name()), Existence)
			}
		}
	}
	// These decide where the repository ends.
	markers := slices.Concat(monorepoMarkers, []string{"package.json", "deno.json"})
	for dir := d.root; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		footprint.Add(filepath.Join(dir, ".git"), Existence)
		for _, marker := range markers {
			footprint.Add(filepath.Join(dir, marker), Content)
		}
	}
	return footprint
}
