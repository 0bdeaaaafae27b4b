package tsextract

import (
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
)

// maxUnimported bounds the modules that are loaded although no entry imports them.
const maxUnimported = 400

// toolModules returns the package's own scripts that seem to define a tool. A server may load them in a
// way that no run can follow: by a glob, or through an index that its build writes.
func (e *extractor) toolModules() (names []string) {
	for name := range role.OwnFiles(e.Files, false) {
		if !role.IsProduct(name) || len(names) == maxUnimported {
			continue
		}
		file, err := e.Files.Read(name)
		if err != nil {
			continue
		}
		script := js.Of(file)
		if script.Mentions("registerTool") || script.Mentions("addTool") || script.Mentions("description") &&
			(script.Mentions("inputSchema") || script.Mentions("tool") || script.Mentions("handler") || script.Mentions("execute")) {
			names = append(names, name)
		}
	}
	return names
}
