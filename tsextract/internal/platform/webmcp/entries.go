package webmcp

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// entries returns the modules and components that register a tool, and those that seem to hand one to them.
func (a *app) entries() []*source.File {
	var found []*source.File
	isEntry := map[*source.File]bool{}
	add := func(file *source.File, qualifies func(*js.File) bool) {
		if !isEntry[file] && !site.IsPage(file.Path) && qualifies(a.codeOf(file)) {
			found, isEntry[file] = append(found, file), true
		}
	}
	for _, file := range a.sources {
		add(file, site.Registers)
	}
	for _, helper := range found {
		for _, file := range a.graph.importers(helper.Path) {
			add(file, site.Describes)
		}
	}
	return found
}

// codeOf leaves out the markup of a component.
func (a *app) codeOf(file *source.File) *js.File {
	if !site.IsComponent(file.Path) {
		return js.Of(file)
	}
	var code strings.Builder
	for _, script := range a.documents[file].Scripts {
		code.WriteString(script.Body.Text() + "\n")
	}
	return tokensOf(code.String())
}

// tokensOf reads a script that has been cut out of a page or a component, where there is no JSX.
func tokensOf(script string) *js.File { return js.Of(&source.File{Path: "script.ts", Text: script}) }

// maxClimbs bounds how often the importers of a file become entries, when it alone does not tell what
// it registers.
const maxClimbs = 3

func (a *app) evaluateModules(entries []*source.File) {
	var last *result
	for climbs := 0; len(entries) > 0; climbs++ {
		u := &unit{app: a}
		for _, file := range entries {
			u.modules = append(u.modules, file.Path)
		}
		next := u.evaluate()
		if last != nil && next.leads == nil { // a file that was only worth a try does not compile
			break
		}
		last = next
		callers := last.callers(entries)
		if climbs == maxClimbs || len(callers) == 0 {
			break
		}
		entries = append(entries, callers...)
	}
	if last != nil {
		a.add(last)
		a.addUnseenCallers(last)
	}
}

// addUnseenCallers accounts for the files that use a helper without importing it, as Nuxt allows.
func (a *app) addUnseenCallers(r *result) {
	isEvaluated := map[*source.File]bool{}
	for _, file := range a.code.Sources {
		isEvaluated[file] = true
	}
	for _, file := range a.sources {
		code := a.codeOf(file)
		if r.leads == nil || isEvaluated[file] || site.IsPage(file.Path) || !code.Mentions("inputSchema") || !code.Mentions("execute") {
			continue
		}
		if at := r.findRelayCall(file); at.IsValid() {
			a.gap(at, "this may register a tool through a helper that the file does not import, so the tool is not checked")
		}
	}
}

// callers returns the files, not yet entries, that may supply what a helper registers: a helper that has
// left a gap, or has registered a tool whose name it does not spell.
func (r *result) callers(entries []*source.File) (found []*source.File) {
	if r.leads == nil {
		return nil
	}
	isEntry, seen := map[*source.File]bool{}, map[*source.File]bool{}
	for _, file := range entries {
		isEntry[file] = true
	}
	climb := func(helper *source.File, qualifies func(*source.File) bool) {
		// A helper may have a helper of its own, so the search goes on through entries.
		for pending := []*source.File{helper}; len(pending) > 0 && helper != nil; pending = pending[1:] {
			for _, file := range r.graph.importers(pending[0].Path) {
				switch {
				case seen[file] || site.IsPage(file.Path) || !qualifies(file):
					continue
				case isEntry[file]:
					pending = append(pending, file)
				default:
					found = append(found, file)
				}
				seen[file] = true
			}
		}
	}
	for _, gap := range r.Gaps {
		if gap.Cause == model.Undetermined {
			climb(gap.Span.File, func(*source.File) bool { return true })
		}
	}
	helpers := map[*source.File]bool{}
	for _, d := range r.Definitions {
		isSpelt := d.Span.File == d.Registration.File && strings.Trim(d.Span.Text(), "'\"`") == d.Name.Str()
		if !isSpelt && !helpers[d.Registration.File] {
			helpers[d.Registration.File] = true
			climb(d.Registration.File, func(file *source.File) bool { return js.Of(file).Mentions(r.leads.Relays...) })
		}
	}
	return found
}

// findRelayCall returns where a file calls, by its bare name, a function that registers what it is given.
func (r *result) findRelayCall(file *source.File) source.Span {
	for _, name := range r.leads.Relays {
		for callee := range js.Of(file).Find(name, "(") {
			if !callee.IsMember() {
				return callee.Span()
			}
		}
	}
	return source.Span{}
}
