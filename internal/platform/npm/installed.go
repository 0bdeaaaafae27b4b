package npm

import "strings"

// IsDependency reports whether a file belongs to an installed package.
func IsDependency(name string) bool { return strings.Contains("/"+name, "/node_modules/") }

// PackageOf returns the package that a file in a node_modules belongs to, or "" for any other file.
func PackageOf(name string) string {
	if i := strings.LastIndex(name, "node_modules/"); i >= 0 {
		return PackageName(name[i+len("node_modules/"):])
	}
	return ""
}
