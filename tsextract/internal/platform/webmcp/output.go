package webmcp

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
)

// names returns the files to read: the source, unless there is none, or the build is asked for and uses WebMCP.
func (a *app) names(built bool) []string {
	sources := slices.Collect(site.Names(a.files, false))
	if len(sources) > 0 && !built {
		return sources
	}
	slices.Sort(sources)
	output := slices.DeleteFunc(slices.Collect(site.Names(a.files, true)), func(name string) bool {
		_, isSource := slices.BinarySearch(sources, name)
		return isSource
	})
	switch {
	case len(sources) > 0 && !slices.ContainsFunc(output, a.mentionsAPI):
		return a.names(false)
	case slices.ContainsFunc(output, site.IsPage):
		return output
	default: // only scripts are built, and the pages are served as they are written
		return append(output, slices.DeleteFunc(sources, func(name string) bool { return !site.IsPage(name) })...)
	}
}

func (a *app) mentionsAPI(name string) bool {
	file, err := a.files.Peek(name)
	return err != nil || site.MentionsAPI(file) // one that cannot be read becomes a gap
}
