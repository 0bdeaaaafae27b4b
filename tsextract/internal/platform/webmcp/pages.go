package webmcp

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"
	"github.com/dop251/goja/parser"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/webmcp/site"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/platform/webmcp/markup"
)

// evaluatePages takes the pages whose tools depend on inline or classic scripts, and returns the files
// that those have loaded.
func (a *app) evaluatePages(entries []*source.File) map[*source.File]bool {
	evaluated, done := map[*source.File]bool{}, map[string]bool{}
	for _, file := range a.sources {
		if !site.IsPage(file.Path) {
			continue
		}
		u := a.pageUnit(file, entries)
		if u == nil || done[strings.Join(u.modules, "\n")] {
			continue
		}
		done[strings.Join(u.modules, "\n")] = true
		found := u.evaluate()
		a.add(found)
		for _, loaded := range found.Sources {
			evaluated[loaded] = true
		}
	}
	return evaluated
}

// maxSupport is in bytes. A longer script that registers nothing is taken for a library, and left out.
const maxSupport = 200_000

func (a *app) pageUnit(page *source.File, entries []*source.File) *unit {
	type part struct {
		markup.Script
		module    string
		registers bool
	}
	var parts []part
	isNeeded := false
	for i, script := range a.documents[page].Scripts {
		p := part{Script: script, module: fmt.Sprintf("%s~%d", page.Path, i)}
		if script.Link != "" {
			linked := a.linked(page, script.Link)
			if linked == nil {
				continue
			}
			p.module, p.Body, p.Extension = linked.Path, linked.Span(0, len(linked.Text)), path.Ext(linked.Path)
			p.registers = slices.Contains(entries, linked)
		} else {
			code := tokensOf(script.Body.Text())
			p.registers = site.Registers(code) || script.IsModule && site.Describes(code)
		}
		isNeeded = isNeeded || p.registers && (script.Link == "" || !script.IsModule)
		if p.registers || !script.IsModule && p.Body.IsValid() && len(p.Body.Text()) <= maxSupport {
			parts = append(parts, p)
		}
	}
	if !isNeeded {
		return nil
	}
	u := &unit{app: a, page: page, scripts: map[string]*bundle.Script{}}
	for _, p := range parts {
		text := markup.Isolate(p.Body)
		if !p.IsModule {
			publish, parses := publishNames(p.Body.Text())
			text += publish
			if !parses && !p.registers {
				continue
			}
		}
		u.modules = append(u.modules, p.module)
		u.scripts[p.module] = &bundle.Script{File: p.Body.File, Text: text, Extension: p.Extension}
	}
	return u
}

// linked returns nil for a script that is remote, absent or minified.
func (a *app) linked(page *source.File, address string) *source.File {
	name := linkedName(page, address)
	if strings.Contains(address, "//") || !role.IsScript(name) || strings.Contains(name, ".min.") {
		return nil
	}
	// Where the site's root lies is the server's business.
	for _, dir := range []string{".", path.Dir(page.Path), "public"} {
		if file, err := a.files.Read(path.Join(dir, name)); err == nil {
			return file
		}
	}
	return nil
}

// publishNames returns a statement that makes a classic script's top-level names global, as they are in
// a browser. A bundle would keep them apart, and would give a script that looks for "module" one to export to.
func publishNames(script string) (statement string, parses bool) {
	tree, err := parser.ParseFile(nil, "", script, 0, parser.WithDisableSourceMaps)
	if err != nil {
		return "", false
	}
	var names []string
	add := func(name *ast.Identifier) { names = append(names, name.Name.String()) }
	for _, declaration := range tree.Body {
		var bindings []*ast.Binding
		switch d := declaration.(type) {
		case *ast.FunctionDeclaration:
			add(d.Function.Name)
		case *ast.ClassDeclaration:
			add(d.Class.Name)
		case *ast.VariableStatement:
			bindings = d.List
		case *ast.LexicalDeclaration:
			bindings = d.List
		}
		for _, binding := range bindings {
			syntax.BoundNames(binding.Target, add)
		}
	}
	return "\n;Object.assign(globalThis, {" + strings.Join(names, ", ") + "}); export {};", true
}

// componentScript joins the scripts of a Vue or Svelte file, whose compiler adds a default export.
func componentScript(file *source.File, document markup.Document) *bundle.Script {
	script := &bundle.Script{File: file, Extension: ".js"}
	var bodies []source.Span
	for _, part := range document.Scripts {
		if part.Body.IsValid() {
			bodies, script.Extension = append(bodies, part.Body), max(script.Extension, part.Extension)
		}
	}
	script.Text = markup.Isolate(bodies...)
	if !slices.ContainsFunc(js.Of(file).Exports(), func(exported js.Export) bool { return exported.Name == "default" }) {
		script.Text += "\n;export default {};"
	}
	return script
}
