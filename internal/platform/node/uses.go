package node

import (
	"path"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A PathUse is a call, and the path that is its first argument.
type PathUse struct {
	Callee js.Token
	Path
}

// PathUses returns the calls of functions or methods with some names.
func PathUses(file *js.File, names ...string) []PathUse {
	var uses []PathUse
	paths := PathsIn(file)
	for _, name := range names {
		for callee := range file.Find(name) {
			opener := callee.Next()
			if opener.Is(")") { // (0, fs_1.readFileSync)(…), as tsc writes
				opener = opener.Next()
			}
			if opener.Is("(") {
				uses = append(uses, PathUse{callee, paths.At(opener.Next())})
			}
		}
	}
	return uses
}

// LinkBlindMainTest returns the place at which a file compares process.argv[1] with its own path, if
// it has no other way to tell that it was started. Node resolves links in the latter only.
func LinkBlindMainTest(file *js.File) source.Span {
	if !reliesOnArgv(file) {
		return source.Span{}
	}
	paths := PathsIn(file)
	for _, method := range []string{"endsWith", "includes", "basename", "test", "match"} {
		for name := range file.Find(method) {
			if paths.At(name.Skip(2)).Base == StartedScript || name.IsMember() && paths.isScriptMember(name) {
				return source.Span{}
			}
		}
	}
	for _, operator := range []string{"===", "==", "!==", "!="} {
		for test := range file.Find(operator) {
			first := operandStart(test.Previous())
			left := paths.At(first)
			right, after := paths.expression(test.Next())
			bases := []Base{left.Base, right.Base}
			isMainTest := slices.Contains(bases, StartedScript) && slices.Contains(bases, ModuleFile) && left.Rest+right.Rest == ""
			if isMainTest && !hasAlternative(file, first) {
				return first.Through(after.Previous())
			}
		}
	}
	return source.Span{}
}

// SuffixMainTest returns the place at which a file takes itself to be started if process.argv[1] ends in its
// own name, or the reverse, and has no other way to tell. A link has the name of the command.
func SuffixMainTest(file *js.File, name string) source.Span {
	if !reliesOnArgv(file) {
		return source.Span{}
	}
	paths := PathsIn(file)
	for method := range file.Find("endsWith", "(") {
		first, suffix := operandStart(method), paths.At(method.Skip(2))
		isOwnName := suffix.Base == Relative && !suffix.IsPartial && path.Base(suffix.Rest) == name && paths.isScriptMember(method)
		isOfOwnURL := suffix.Base == StartedScript && suffix.Rest == "" && first.Starts("import", ".", "meta", ".", "url", ".", "endsWith")
		if method.IsMember() && (isOwnName || isOfOwnURL) && !hasAlternative(file, first) {
			return first.Through(method.Next().Closer())
		}
	}
	return source.Span{}
}

func reliesOnArgv(file *js.File) bool {
	return file.Has("process", ".", "argv") && !file.Mentions("realpath") && !file.Has("meta", ".", "main") && !file.Has("require", ".", "main")
}

// isScriptMember reports whether a method is called on process.argv[1].
func (p *Paths) isScriptMember(method js.Token) bool {
	first := operandStart(method)
	if first.Next().Is(".", "?.") && !first.Is("process") {
		return p.variable(first).Base == StartedScript
	}
	value, _ := p.primary(first)
	return value.Base == StartedScript
}

// operandStart goes back from the last token of a chain of members and calls to its first.
func operandStart(t js.Token) js.Token {
	for {
		for t.Is(")", "]") || t.Kind() == js.Template && t.Text()[0] == '}' {
			t = t.Opener()
		}
		switch before := t.Previous(); {
		case t.Is("!"), t.Is("(", "[") && (before.Is(")", "]") || before.Kind() == js.Name && !before.Is("if", "return")):
			t = before
		case before.Is(".", "?."):
			t = before.Previous()
		case before.Is("new"):
			return before
		default:
			return t
		}
	}
}

// hasAlternative reports whether a test, or the variable or function that holds it, stands beside a "||".
func hasAlternative(file *js.File, test js.Token) bool {
	isBoundary := func(t js.Token) bool { return t.Kind() == js.None || t.Is(";", "{", "}", "const", "let", "var", "if") }
	first := test
	for !isBoundary(first.Previous()) {
		first = first.Previous()
	}
	for t := first; !isBoundary(t); t = t.Next() {
		if t.Is("||") && t.Next().Kind() != js.String {
			return true
		}
	}
	if first.Kind() != js.Name || !first.Next().Is("=") {
		return false
	}
	return file.Has(first.Text(), "||") || file.Has("||", first.Text())
}
