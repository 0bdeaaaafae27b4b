package bundle

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A rewriter changes a few tokens of a file before esbuild reads it. Every other byte stays as it is and
// where it is, so strings keep their values and places stay true.
type rewriter struct {
	*js.File
	patched []byte // nil until there is a change
}

// overwrite pads the text with spaces to the length of the token.
func (r *rewriter) overwrite(token js.Token, text string) {
	if r.patched == nil {
		r.patched = []byte(r.Source.Text)
	}
	copy(r.patched[token.Span().Start:], fmt.Sprintf("%-*s", len(token.Text()), text))
}

// noSourceMap keeps esbuild from reading a source map off the disk: it heeds only a file's last such
// comment, and follows none with an unknown scheme.
const noSourceMap = "\n//# sourceMappingURL=none:"

// maxKeptScanned is in bytes. A lint's memory peaks in esbuild, at up to 50 times the size of the code, and
// the tokens of a larger file are better made again afterwards.
const maxKeptScanned = 8 << 20

// rewrite returns the code of a file as esbuild is to get it.
func (b *builder) rewrite(file *source.File, module string, isEntry bool) string {
	r := &rewriter{File: js.Of(file)}
	if isEntry {
		r.settleMainTests(b.IsMain)
	}
	if b.CreatedRequires {
		r.renameCreatedRequire()
	}
	r.demoteEmptyAsyncGenerators()
	r.hideComputedImports()
	globs := b.expandGlobs(r, module)
	if len(file.Text) > maxKeptScanned {
		r.Release()
	}
	text := file.Text
	if r.patched != nil {
		text = string(r.patched)
	}
	text += globs
	if strings.Contains(text, "sourceMappingURL") {
		text += noSourceMap
	}
	return strings.TrimPrefix(text, source.BOM)
}

// settleMainTests answers require.main === module, by which the entry asks whether it is the program. In
// a bundle no module is require.main. The test becomes true === true, or false === true.
func (r *rewriter) settleMainTests(isMain bool) {
	comparisons := []string{"===", "!==", "==", "!="}
	for _, name := range []string{"require", "__require"} {
		for require := range r.Find(name, ".", "main") {
			module := require.Skip(4)
			if !require.Skip(3).Is(comparisons...) {
				module = require.Skip(-2)
			}
			isTest := require.Skip(3).Is(comparisons...) || require.Previous().Is(comparisons...) && !require.Skip(3).Is(".", "?.")
			if isTest && module.Is("module") && !module.Next().Is(".", "?.") && !module.IsMember() && !require.IsMember() {
				r.overwrite(require, fmt.Sprint(isMain))
				r.overwrite(require.Skip(1), "")
				r.overwrite(require.Skip(2), "")
				r.overwrite(module, "true")
			}
		}
	}
}

// renameCreatedRequire renames the variable of const require = createRequire(import.meta.url). esbuild
// takes a call for an import only while no variable has that name.
func (r *rewriter) renameCreatedRequire() {
	for maker := range r.Containing("createRequire", js.Name) {
		first := maker
		for first.IsMember() {
			first = first.Skip(-2)
		}
		if first.Skip(-2).Starts("require", "=") && maker.Next().Starts("(", "import", ".", "meta", ".", "url", ")") {
			r.overwrite(first.Skip(-2), "requir_")
		}
	}
}

// demoteEmptyAsyncGenerators makes a plain generator of async function* () {}. Libraries write one only to
// climb its prototypes, which it would lose on being lowered for goja.
func (r *rewriter) demoteEmptyAsyncGenerators() {
	if !strings.Contains(r.Source.Text, "function*") && !strings.Contains(r.Source.Text, "function *") {
		return // most dependencies need no scanning
	}
	for keyword := range r.Find("async", "function", "*", "(", ")", "{", "}") {
		r.overwrite(keyword, "")
	}
}

// hideComputedImports renames the callee of import("./" + x) and require("./" + x), which esbuild would
// expand as a glob on the disk.
func (r *rewriter) hideComputedImports() {
	text := r.Source.Text
	for word, replacement := range map[string]string{"import": ComputedImport, "require": ComputedRequire} {
		for _, rest, found := strings.Cut(text, word); found; _, rest, found = strings.Cut(rest, word) {
			if !isComputedPath(rest) { // asked first, since most files then need no scanning
				continue
			}
			if callee := r.At(len(text) - len(rest) - 1); callee.Is(word) && !callee.IsMember() {
				r.overwrite(callee, replacement)
			}
		}
	}
}

// isComputedPath reports whether text starts with arguments such as ("./" + x) or (`./${x}`).
func isComputedPath(text string) bool {
	rest, isCall := strings.CutPrefix(skipSpace(text), "(")
	if !isCall {
		return false
	}
	for rest = skipSpace(rest); strings.HasPrefix(rest, "("); {
		rest = skipSpace(rest[1:])
	}
	if rest == "" || !isQuote(rest[0]) {
		return false
	}
	end := tokenEnd(rest, 0)
	return strings.HasPrefix(skipSpace(rest[end:]), "+") || rest[0] == '`' && strings.Contains(rest[:end], "${")
}

// withoutInvalidBytes overwrites in place what is not UTF-8. esbuild keeps such bytes in the comments of
// a file saved as Latin-1, and goja refuses them.
func withoutInvalidBytes(script []byte) []byte {
	if utf8.Valid(script) {
		return script
	}
	for i := 0; i < len(script); {
		r, size := utf8.DecodeRune(script[i:])
		if r == utf8.RuneError && size == 1 {
			script[i] = '_'
		}
		i += size
	}
	return script
}
