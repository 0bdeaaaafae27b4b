package node

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
)

// passers are the helpers by which compilers pass on all of another module's exports.
var passers = []string{"__export", "__exportStar"}

// showsExport reports whether an ES module may import a name from a CommonJS one. Node looks for a few
// forms in the text before it runs any of it, so what is exported in any other way cannot be named.
func showsExport(file *js.File, name string) bool {
	if name == "default" || name == "module.exports" || slices.ContainsFunc(passers, func(helper string) bool { return file.Has(helper, "(") }) {
		return true
	}
	for exports := range file.Find("exports") {
		switch next := exports.Next(); {
		case next.Is(".", "[", ",") && next.Next().Value() == name: // exports.a, exports["a"], defineProperty(exports, "a"
			return true
		case next.Is("[", ",") && next.Next().Kind() == js.Name && file.Has("require", "("): // Babel's loop over another module
			return true
		case next.Starts("=", "require"), next.Starts("=", "{") && showsKey(next.Next(), name):
			return true
		}
	}
	return false
}

// showsKey reads module.exports = { a, b: c }, in which Node stops at the first value that is no plain name.
func showsKey(opener js.Token, name string) bool {
	for _, key := range opener.Items() {
		last := key
		switch {
		case key.Starts("...", "require"):
			return true
		case key.Is("..."):
			last = key.Next()
		case key.Next().Is(":"):
			last = key.Skip(2)
		}
		if last.Kind() != js.Name {
			return false
		}
		if key.Value() == name {
			return true
		}
		if !last.Next().Is(",") {
			return false
		}
	}
	return false
}
