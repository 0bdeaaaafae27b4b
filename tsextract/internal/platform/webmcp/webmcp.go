// Package webmcp recovers the tools that a web app offers through WebMCP.
//
// Only files that register or define a tool are evaluated. A page with scripts of its own is evaluated by
// itself, since those share its globals; all modules and components are evaluated together. The
// sub-packages read markup, stand in for the browser, and reach code that loading does not run.
package webmcp

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/form"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/outline"
)

// An app is one extraction.
type app struct {
	files  *files.FS
	layout *entry.Layout
	zod    string

	sources   []*source.File // every file but the tests
	documents map[*source.File]markup.Document
	graph     *graph
	scopes    map[scope]int
	code      model.Code
}

// Extract returns what a web app defines. Zod is the version that it depends on. With built, the build
// output is evaluated even where there is source.
func Extract(fsys *files.FS, layout *entry.Layout, zod string, built bool) *model.Code {
	a := &app{files: fsys, layout: layout, zod: zod, documents: map[*source.File]markup.Document{}, scopes: map[scope]int{}}
	a.code.Site = &model.Site{}
	a.read(a.names(built))
	a.graph = newGraph(a.sources, a.documents)
	for _, file := range a.sources {
		a.addForms(file)
	}
	entries := a.entries()
	evaluated := a.evaluatePages(entries)
	a.evaluateModules(slices.DeleteFunc(entries, func(file *source.File) bool { return evaluated[file] }))
	a.dropRepeats()
	return &a.code
}

func (a *app) read(names []string) {
	var tests []*source.File
	for _, name := range names {
		switch file, err := a.files.Read(name); {
		case err != nil:
			a.gap(source.Span{}, fmt.Sprintf("%q cannot be read, so any tools in it are not checked: %v", name, files.WithoutPath(err)))
		case role.IsTest(name) || role.IsScript(name) && role.UsesTestRunner(file):
			tests = append(tests, file)
		default:
			a.addSource(file)
		}
	}
	for _, file := range site.Borrowed(a.files, a.sources) {
		a.addSource(file)
	}
	// Only the kit's rules look at tests, and a large app has megabytes of them.
	if slices.ContainsFunc(a.sources, func(file *source.File) bool { return site.ImportsKit(js.Of(file)) }) {
		for _, file := range tests {
			a.code.Site.Tests = append(a.code.Site.Tests, outline.Test(file))
		}
	}
}

func (a *app) addSource(file *source.File) {
	a.code.Site.HasTestBridge = a.code.Site.HasTestBridge || js.Of(file).Mentions("installWebMCPKitTestBridge")
	switch {
	case site.IsTemplate(file.Path):
		if code := js.Of(file); site.HasToolForm(file) || code.Says("modelContext") && code.Says("registerTool", "provideContext") {
			a.gap(file.Top(), "this kind of template cannot be evaluated, so its tools are not checked")
		}
		return
	case site.IsPage(file.Path), site.IsComponent(file.Path):
		document := markup.Parse(file)
		a.documents[file] = document
		if site.CallsBrowser(document.Unread) || strings.Contains(document.Unread, "toolname=") {
			a.gap(file.Top(), "an expression of this template holds tools, and those are not checked")
		}
	}
	a.sources = append(a.sources, file)
}

func (a *app) gap(at source.Span, message string) {
	a.code.Gaps = append(a.code.Gaps, model.Gap{Cause: model.Undetermined, Message: message, Span: at})
}

func (a *app) addForms(file *source.File) {
	for _, element := range a.documents[file].Forms {
		if element.Attribute("toolname") == nil {
			continue
		}
		definition := form.Declarative(element)
		definition.Scope = a.scopeID(scope{forms: file})
		definition.Conditional = element.Conditional
		a.code.Merge(&model.Code{Definitions: []*model.Definition{definition}, Sources: []*source.File{file}})
		if definition.Name.Type() == jsontree.Unknown {
			a.gap(definition.Span, "the name of this tool cannot be determined: it depends on the template")
		}
	}
}

// formWithID returns nil unless exactly one form of the app has that id.
func (a *app) formWithID(id string) (found *markup.Element) {
	for _, file := range a.sources {
		for _, element := range a.documents[file].Forms {
			if element.Attribute("id").Str() != id {
				continue
			}
			if found != nil {
				return nil
			}
			found = element
		}
	}
	return found
}

// dropRepeats keeps one of each gap, and of each tool that several pages or components register. Within one scope, a
// second registration is a clash and stays.
func (a *app) dropRepeats() {
	type identity struct {
		name string
		at   source.Span
	}
	firsts := map[identity]*model.Definition{}
	a.code.Definitions = slices.DeleteFunc(a.code.Definitions, func(d *model.Definition) bool {
		first := firsts[identity{d.Name.Str(), d.Span}]
		if first == nil {
			firsts[identity{d.Name.Str(), d.Span}] = d
			return false
		}
		first.Conditional = first.Conditional && d.Conditional
		return first.Scope != d.Scope || first.Registration == d.Registration
	})
	seen := map[model.Gap]bool{}
	a.code.Gaps = slices.DeleteFunc(a.code.Gaps, func(gap model.Gap) bool {
		if gap.Span.IsValid() {
			gap.Message = "" // runs word one cause differently
		}
		isRepeat := seen[gap]
		seen[gap] = true
		return isRepeat
	})
}

// A scope is a stretch of execution whose tools are certain to exist together.
type scope struct {
	forms *source.File // the file whose forms these are
	unit  *unit
	// visit is the component or callback that registers them, or else root is the file that loads them.
	visit int
	root  string
	// era counts the removals so far, after any of which a name may be free again.
	era int
}

func (a *app) scopeID(s scope) int {
	if a.scopes[s] == 0 {
		a.scopes[s] = len(a.scopes) + 1
	}
	return a.scopes[s]
}
