package npm

import "strings"

// PackageName returns the package that a specifier names, or "" for a path.
func PackageName(specifier string) string {
	if IsPath(specifier) || strings.HasPrefix(specifier, "#") {
		return ""
	}
	parts := strings.SplitN(specifier, "/", 3)
	if strings.HasPrefix(specifier, "@") && len(parts) > 1 {
		return parts[0] + "/" + parts[1]
	}
	return parts[0]
}

// IsPath reports whether a specifier names a file by where it lies.
func IsPath(specifier string) bool {
	return specifier == "." || specifier == ".." || strings.HasPrefix(specifier, "/") ||
		strings.HasPrefix(specifier, "./") || strings.HasPrefix(specifier, "../")
}
