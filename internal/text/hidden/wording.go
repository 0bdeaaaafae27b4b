package hidden

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"
	"sync"
)

// A wording is a pattern that ignores case, and in which a space also stands for a line break, and for
// Markdown's emphasis.
type wording struct {
	compiled func() *regexp.Regexp
	words    func() condition
}

// A condition is a test of a folded text.
type condition func(folded string) bool

func newWording(pattern string) *wording {
	expression := func() string { return "(?i)" + strings.NewReplacer(" ?", `\s*`, " ", `[\s*_]+`).Replace(pattern) }
	return &wording{
		compiled: sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression()) }),
		words: sync.OnceValue(func() condition {
			tree, err := syntax.Parse(expression(), syntax.Perl)
			if err != nil {
				panic(err)
			}
			return wordsOf(tree)
		}),
	}
}

// mayMatch is false for nearly every folded text that does not match, at a small part of the cost of trying.
func (w *wording) mayMatch(folded string) bool { return w.words()(folded) }

// fold returns a text in lower case. It goes through upper case, since "ſ" matches "s" too.
func fold(text string) string { return strings.ToLower(strings.ToUpper(text)) }

// wordsOf returns the condition that a text has the literal parts without which a pattern cannot match.
func wordsOf(tree *syntax.Regexp) condition {
	var parts []condition
	for _, sub := range tree.Sub {
		parts = append(parts, wordsOf(sub))
	}
	switch tree.Op {
	case syntax.OpLiteral:
		word := fold(string(tree.Rune))
		return func(folded string) bool { return strings.Contains(folded, word) }
	case syntax.OpAlternate:
		return func(folded string) bool {
			return slices.ContainsFunc(parts, func(holds condition) bool { return holds(folded) })
		}
	case syntax.OpConcat, syntax.OpCapture, syntax.OpPlus:
		return func(folded string) bool {
			return !slices.ContainsFunc(parts, func(holds condition) bool { return !holds(folded) })
		}
	default:
		return func(string) bool { return true }
	}
}
