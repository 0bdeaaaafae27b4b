package bundle

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

var mainModuleTest = lazy.Regexp(`(?:\b|__)require\.main *[!=]==? *module\b|\bmodule *[!=]==? *(?:__)?require\.main\b`)

// asMain settles, at equal length, the test by which the entry asks whether it is the program. In a
// bundle no module is require.main.
func (b *builder) asMain(text string) string {
	if !strings.Contains(text, "require.main") {
		return text
	}
	return mainModuleTest().ReplaceAllStringFunc(text, func(test string) string {
		return fmt.Sprintf("%-*t", len(test), b.IsMain != strings.Contains(test, "!"))
	})
}

var createdRequire = lazy.Regexp(`\brequire( *= *[\w$.]*createRequire[\w$]*\(import\.meta\.url\))`)

// withoutCreatedRequire renames, at equal length, the variable by which an ES module gets a
// "require". esbuild takes a call for an import only while no variable has that name.
func withoutCreatedRequire(text string) string {
	if !strings.Contains(text, "createRequire") {
		return text
	}
	return createdRequire().ReplaceAllString(text, "requir_$1")
}

// defuse rewrites, at equal length, the two things for which esbuild would go to the disk by itself:
// a source map comment, and an import of a computed relative path, which it expands as a glob.
func defuse(text string) string {
	for _, marker := range []string{"# sourceMappingURL", "@ sourceMappingURL"} {
		text = strings.ReplaceAll(text, marker+"=", marker+" ")
	}
	var patched []byte
	for word, replacement := range map[string]string{"import": ComputedImport, "require": ComputedRequire} {
		for from := 0; ; {
			i := strings.Index(text[from:], word)
			if i < 0 {
				break
			}
			start := from + i
			from = start + len(word)
			if (start == 0 || !isWordByte(text[start-1]) && text[start-1] != '.') && isComputedPath(text[from:]) {
				if patched == nil {
					patched = []byte(text)
				}
				copy(patched[start:], replacement)
			}
		}
	}
	if patched == nil {
		return text
	}
	return string(patched)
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

var emptyAsyncGenerator = lazy.Regexp(`async function ?\* ?\(\) ?\{\s*\}`)

// withoutEmptyAsyncGenerators makes plain generators of them, at equal length. Libraries write one only
// to climb its prototypes, which it would lose on being lowered for goja.
func withoutEmptyAsyncGenerators(text string) string {
	if !strings.Contains(text, "async function*") && !strings.Contains(text, "async function *") {
		return text
	}
	return emptyAsyncGenerator().ReplaceAllStringFunc(text, func(generator string) string { return "     " + generator[len("async"):] })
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
