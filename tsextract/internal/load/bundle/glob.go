package bundle

import (
	"slices"
	"strings"

	"github.com/evanw/esbuild/pkg/api"
)

// esbuild expands require("./" + x) as a glob on the real disk, past every plugin. defuse hides the usual
// spellings from it, but one such as (require)("./" + x) takes a parser to see. For those, the search
// starts where there is nothing to find, and a build that has searched is thrown away.

// nowhere is a folder that cannot exist, too deep for the ".." of an honest path to leave.
var nowhere = workingDir() + strings.Repeat("\x00/", 64)

// diskNamespace is esbuild's for the files that it has found by itself.
const diskNamespace = "file"

// globFailed reports whether a glob met no folder, or no file in it.
func globFailed(result api.BuildResult) bool {
	return slices.ContainsFunc(slices.Concat(result.Errors, result.Warnings), func(message api.Message) bool {
		return message.ID == "empty-glob" || strings.HasPrefix(message.Text, "Could not resolve require(") || strings.HasPrefix(message.Text, "Could not resolve import")
	})
}
