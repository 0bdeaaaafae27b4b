package discover

import "path/filepath"

// Renamer turns names that are relative to one folder into names relative to another.
func Renamer(from, to string) func(string) string {
	return func(name string) string {
		name = filepath.FromSlash(name)
		if !filepath.IsAbs(name) {
			name = filepath.Join(from, name)
		}
		return Relative(to, name)
	}
}

// Relative names a path from base, with forward slashes. One on another Windows drive stays absolute.
func Relative(base, path string) string {
	if short, err := filepath.Rel(base, path); err == nil {
		path = short
	}
	return filepath.ToSlash(path)
}

// Holds reports whether a path is a folder, or lies below it.
func Holds(folder, path string) bool { return filepath.IsLocal(Relative(folder, path)) }
