package entry

import (
	"path"
	"path/filepath"
	"strings"
)

var outputExtensions = map[string]string{".ts": ".js", ".tsx": ".js", ".mts": ".mjs", ".cts": ".cjs"}

// OutputOf returns where tsc writes a file, given where it writes the entry.
func OutputOf(name, sourceEntry, outputEntry string) string {
	extension, isCompiled := outputExtensions[path.Ext(name)]
	fromEntry, err := filepath.Rel(path.Dir(sourceEntry), name)
	if err != nil {
		return name
	}
	name = path.Join(path.Dir(outputEntry), filepath.ToSlash(fromEntry))
	if isCompiled {
		return strings.TrimSuffix(name, path.Ext(name)) + extension
	}
	return name
}
