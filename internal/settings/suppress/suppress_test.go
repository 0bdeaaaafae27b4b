package suppress

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// hides reports whether the rule a/b is hidden at the word HERE. A "@" stands for the marker.
func hides(text string) bool {
	file := &source.File{Text: strings.ReplaceAll(text, "@", Marker)}
	at := strings.Index(file.Text, "HERE")
	return In([]*source.File{file}).Hides("a/b", file.Span(at, at+4))
}

func TestHides(t *testing.T) {
	for text, want := range map[string]bool{
		"// @ a/b -- why\nHERE":                     true,
		"\t// @ a/b -- why\r\n\tHERE":               true,
		"HERE // @ a/b -- why":                      true,
		"// @ c/d, a/b -- why\nHERE":                true,
		"// @ a/b -- why\n// @ c/d -- why\n\nHERE":  true,
		"/* @ a/b -- why */ HERE":                   true,
		"{/* @ a/b -- why */}\nHERE":                true,
		"<!-- @ a/b -- why -->\nHERE":               true,
		"<!-- @ a/b -->\nHERE":                      false,
		"// @-next-line a/b -- why\nHERE":           false,
		"// @ a/b\nHERE":                            false,
		"// @ a/b --  \nHERE":                       false,
		"// @ a/bc -- why\nHERE":                    false,
		"// @ -- why\nHERE":                         false,
		"// @ a/b -- why\ncode()\nHERE":             false,
		"code() // @ a/b -- why\nHERE":              false,
		"// @ a/b -- why\n/**\n * More.\n */\nHERE": true,
		"// @ a/b -- why\n/* more */ HERE\ncode()":  true,
		`HERE("it's") // @ a/b -- it's fine`:        true,
		`HERE(/'/) // @ a/b -- why`:                 true,
		`HERE("write // @ a/b -- why")`:             false,
		"x = `\n// @ a/b -- why\nHERE`":             true,
		"x = `\n// @ a/b -- why\n`; x\nHERE":        false,
		"x = `\n// @ a/b -- why`\nHERE":             false,
		"x = `\nHERE // @ a/b -- why\n`":            false,
		"// see @ a/b -- why\nHERE":                 false,
		`HERE("// @ a/b -- this is only a string")`: false,
	} {
		if got := hides(text); got != want {
			t.Errorf("%q: got %t", text, got)
		}
	}
}
