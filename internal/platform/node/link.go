package node

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
)

// A Link is an import that Node's loader of ES modules will get, and what a bundler takes it to mean.
type Link struct {
	js.Import
	// Target is the package's own file that is meant, or "".
	Target string
	// Package is the name of the dependency that is meant, and Installed its folder or "".
	Package, Installed string
	// Compiled says that tsc has yet to write the importer, and the target if that is a script.
	Compiled bool
}

// A Fault is a way in which linking fails.
type Fault uint8

// The faults.
const (
	Incomplete       Fault = iota + 1 // a path lacks its extension, or is a folder
	NoAttribute                       // JSON without with { type: "json" }
	Assertion                         // assert { … }, which Node 22 dropped
	NameFromJSON                      // JSON has only a default export
	NameFromCommonJS                  // Node cannot see the name
	UnknownExtension                  // such as .txt
	TypeScript                        // which Node does not strip below node_modules
	Unmapped                          // a #name that "imports" lacks
	Unexported                        // a subpath that the dependency's "exports" lacks
	UnknownBuiltIn                    // node:file
	UnknownExport                     // of a built-in module
)

// A Failure is why Node refuses a link.
type Failure struct {
	Fault Fault
	Span  source.Span
	Name  string // the imported name, if that is at fault
	// Meant is the specifier or the name to write instead, and Home the built-in module that has Name.
	Meant, Home string
}

var loadableExtensions = []string{"", ".js", ".mjs", ".cjs", ".json", ".wasm", ".node"}

// Check returns the first reason for which a link fails. That a file is missing is not among them.
func (l *Loader) Check(link Link) (failure Failure, fails bool) {
	switch specifier := link.Specifier; {
	case link.Keyword.Text() == "assert" && link.IsStatement():
		failure = Failure{Fault: Assertion, Span: link.Keyword}
	case IsBuiltIn(specifier):
		failure = checkBuiltIn(link)
	case strings.HasPrefix(specifier, "#"):
		if mapped, _ := MatchPattern(l.Scope(link.Span.File.Path).Get("imports"), specifier); mapped == nil {
			failure.Fault = Unmapped
		}
	case strings.HasPrefix(specifier, ".") && link.Target != "":
		failure = l.checkOwn(link)
	case link.Installed != "":
		failure = l.checkDependency(link)
	}
	failure.Span = failure.Span.Or(link.Span)
	return failure, failure.Fault != 0
}

func checkBuiltIn(link Link) Failure {
	exports, exists := exportsOf(link.Specifier)
	if !exists {
		return Failure{Fault: UnknownBuiltIn, Meant: suggest.Nearest(link.Specifier, BuiltInSpecifiers())}
	}
	for _, name := range valueNames(link) {
		if slices.Contains(exports, name.Name) {
			continue
		}
		failure := Failure{Fault: UnknownExport, Span: name.Span, Name: name.Name, Meant: suggest.Certain(name.Name, exports)}
		base := "node:" + strings.TrimSuffix(strings.TrimPrefix(link.Specifier, "node:"), "/promises")
		if inBase, _ := exportsOf(base); slices.Contains(inBase, name.Name) {
			failure.Home = base
		}
		return failure
	}
	return Failure{}
}

func (l *Loader) checkOwn(link Link) Failure {
	written := path.Join(path.Dir(link.Span.File.Path), link.Specifier)
	if whole := completion(link.Specifier, written, link.Target, link.Compiled); whole != "" {
		return Failure{Fault: Incomplete, Meant: whole}
	}
	switch {
	case link.Compiled && role.IsScript(link.Target):
		return Failure{}
	case written != link.Target:
		return Failure{} // build output, which stands for its source
	case role.IsTypeScript(written):
		return Failure{Fault: TypeScript}
	}
	return l.checkFile(link, written)
}

// completion returns the specifier that names a target in full, or "" if the written path was not completed.
func completion(specifier, written, target string, isCompiled bool) string {
	extension := path.Ext(target)
	output := extension
	if isCompiled && (extension == ".ts" || extension == ".tsx") {
		output = ".js"
	}
	switch target {
	case written + extension:
		return specifier + output
	case path.Join(written, "index"+extension):
		return strings.TrimSuffix(specifier, "/") + "/index" + output
	}
	return ""
}

func (l *Loader) checkDependency(link Link) Failure {
	packageJSON := l.Scope(path.Join(link.Installed, "package.json"))
	subpath := strings.TrimPrefix(link.Specifier, link.Package)
	if exports := packageJSON.Get("exports"); exports.Truthy() {
		if mapped, _ := MatchPattern(exports, "."+subpath); subpath != "" && (mapped == nil || mapped.Kind == jsontree.Null) {
			return Failure{Fault: Unexported}
		}
		return Failure{}
	}
	written := path.Join(link.Installed, subpath)
	if subpath == "" {
		written = path.Join(written, packageJSON.Get("main").Str())
	}
	for _, target := range []string{written, written + ".js", written + ".json", path.Join(written, "index.js")} {
		switch {
		case !l.files.IsFile(target):
		case target != written && subpath != "": // Node completes "main" alone
			return Failure{Fault: Incomplete, Meant: completion(link.Specifier, written, target, false)}
		default:
			return l.checkFile(link, target)
		}
	}
	return Failure{}
}

func (l *Loader) checkFile(link Link, target string) Failure {
	extension := path.Ext(target)
	switch {
	case !slices.Contains(loadableExtensions, extension) && link.Attributes == nil:
		return Failure{Fault: UnknownExtension}
	case extension == ".json" && link.Attributes["type"] != "json" && (link.IsStatement() || link.Statement.End == link.Span.End+len(")")):
		return Failure{Fault: NoAttribute}
	}
	for _, name := range valueNames(link) {
		if extension == ".json" && name.Name != "default" {
			return Failure{Fault: NameFromJSON, Span: name.Span, Name: name.Name}
		}
		if file := l.commonJS(target); file != nil && !showsExport(file, name.Name) {
			return Failure{Fault: NameFromCommonJS, Span: name.Span, Name: name.Name}
		}
	}
	return Failure{}
}

// valueNames leaves out of a TypeScript import the names that may be types, which the compiler erases.
func valueNames(link Link) []js.ImportedName {
	if !role.IsTypeScript(link.Span.File.Path) {
		return link.Names
	}
	file := js.Of(link.Span.File)
	return slices.DeleteFunc(slices.Clone(link.Names), func(name js.ImportedName) bool {
		for use := range file.Find(name.Name) {
			if !use.IsMember() && (use.Previous().Is("new") || use.Next().Is("(")) {
				return false
			}
		}
		hasOnlyCapitalTypes := IsBuiltIn(link.Specifier) || path.Ext(link.Specifier) == ".json"
		return !hasOnlyCapitalTypes || strings.IndexFunc(name.Name, unicode.IsLower) != 0
	})
}
