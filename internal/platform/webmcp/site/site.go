// Package site finds the files of a web app that have to do with WebMCP, by their names and tokens alone.
package site

import (
	"iter"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// UnscopedKit is the kit's earlier name, which on npm belongs to another WebMCP library.
const UnscopedKit = "webmcp-kit"

// KitPackages are the names under which the WebMCP kit has been published.
var KitPackages = []string{"@vampaz/webmcp-kit", UnscopedKit}

// Packages are the libraries that a package uses only if it offers tools on a page.
var Packages = append([]string{"use-webmcp-tool", "usewebmcp", "@mcp-b/react-webmcp", "@mcp-b/global"}, KitPackages...)

var (
	pages         = []string{".html", ".htm", ".astro"}
	components    = []string{".vue", ".svelte"}
	staticFolders = []string{"public", "static", "www"}
	// templates become pages only on a server or in a build.
	templates = strings.Fields(".cshtml .ejs .erb .gohtml .haml .handlebars .hbs .heex .j2 .jinja .jinja2 .jsp .liquid .mustache .njk .php .pug .razor .slim .tmpl .twig")
)

// IsPage reports whether a file is HTML, or Astro's extension of it.
func IsPage(name string) bool { return slices.Contains(pages, path.Ext(name)) }

// IsComponent reports whether a file is a Vue or Svelte component.
func IsComponent(name string) bool { return slices.Contains(components, path.Ext(name)) }

// IsTemplate reports whether a file is a page in a language that cannot be evaluated.
func IsTemplate(name string) bool { return slices.Contains(templates, path.Ext(name)) }

// UsesWebMCP reports whether any source file, tests aside, mentions one of its APIs. With servedOnly it looks
// only at pages, and at what lies in a folder of static files.
func UsesWebMCP(pkg *files.FS, servedOnly bool) bool {
	for name := range Names(pkg, false) {
		folder, _, _ := strings.Cut(name, "/")
		if role.IsTest(name) || servedOnly && (role.IsExample(name) || !IsPage(name) && !slices.Contains(staticFolders, folder)) {
			continue
		}
		if file, err := pkg.Peek(name); err == nil && MentionsAPI(file) {
			return true
		}
	}
	return false
}

// MentionsAPI reports whether a file has the name of an API or a library of WebMCP.
func MentionsAPI(file *source.File) bool {
	code := js.Of(file)
	return code.Says("modelContext") && code.Says("document", "navigator") ||
		code.Mentions("useWebMCP", "ExperimentalWebMcp") || ImportsKit(code) || HasToolForm(file) || importsLibrary(code)
}

// HasToolForm reports whether a file may hold a form that is a tool.
func HasToolForm(file *source.File) bool {
	if !role.IsScript(file.Path) { // HTML takes names in any case
		file = &source.File{Path: file.Path, Text: strings.ToLower(file.Text)}
	}
	code := js.Of(file)
	return code.Says("toolname") && (code.Says("<form", "tooldescription") || code.Has("<", "form"))
}

// Registers reports whether a script of a web app may register or define a tool.
func Registers(code *js.File) bool {
	return code.Says("useWebMCP", "ExperimentalWebMcp", "toolname") || ImportsKit(code) ||
		importsLibrary(code) && code.Says("tool", "Tool", "description") ||
		code.Says("registerTool", "provideContext") && (code.Says("modelContext") || !code.Says("@modelcontextprotocol/", "@weavetab/"))
}

// CallsBrowser reports whether text that cannot be evaluated holds a call that registers a tool.
func CallsBrowser(text string) bool {
	return strings.Contains(text, "modelContext") && containsAny(text, "registerTool(", "provideContext(", "registerTool?.(", "provideContext?.(")
}

// Describes reports whether a script has the words of a tool object, which it may hand to a helper.
func Describes(code *js.File) bool {
	return code.Says("description") && code.Says("execute", "handler", "inputSchema")
}

// Names yields those of the package's own files that may hold a page or its code.
func Names(pkg *files.FS, withOutput bool) iter.Seq[string] {
	return func(yield func(string) bool) {
		for name := range role.OwnFiles(pkg, withOutput) {
			if isSource(name) && !yield(name) {
				return
			}
		}
	}
}

func isSource(name string) bool {
	return role.IsScript(name) && !role.IsDeclaration(name) && !strings.Contains(path.Base(name), ".min.") || IsPage(name) || IsComponent(name) || IsTemplate(name)
}

func containsAny(text string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(text, part) })
}
