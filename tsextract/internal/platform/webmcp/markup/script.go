package markup

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Script is a script element that holds or links code.
type Script struct {
	Link string      // its src, if it has one
	Body source.Span // nowhere when it is empty
	// Extension tells its language. IsModule is false for a classic script, whose names are global.
	Extension string
	IsModule  bool

	element *Element
}

var scriptTypes = []string{"", "module", "text/javascript", "application/javascript", "text/babel"}

func (p *parser) addScript(element *Element) {
	kind := strings.ToLower(element.Attribute("type").Str())
	if !slices.Contains(scriptTypes, kind) || element.Attribute("nomodule") != nil {
		return
	}
	script := Script{Link: element.Attribute("src").Str(), Extension: ".js", IsModule: kind == "module", element: element}
	switch element.Attribute("lang").Str() {
	case "ts", "typescript":
		script.Extension = ".ts"
	case "tsx":
		script.Extension = ".tsx"
	}
	// Astro bundles a script as a TypeScript module, unless it has an attribute other than src.
	if p.language == astro && !slices.ContainsFunc(element.Attributes.Members, func(m jsontree.Member) bool { return m.Key != "src" }) {
		script.Extension, script.IsModule = ".ts", true
	}
	p.Scripts = append(p.Scripts, script)
}

// blanks are white space for a character of so many bytes, as long as it in UTF-16 too.
var blanks = [...]string{1: " ", 2: "\u00a0", 3: "\u2003", 4: "\u00a0\u00a0"}

// Isolate returns a file's text up to the end of the last of the bodies, with all else blanked, so that
// each character of code keeps its offset, line and column.
func Isolate(bodies ...source.Span) string {
	var out strings.Builder
	for i, body := range bodies {
		for text := body.File.Text[out.Len():body.Start]; text != ""; {
			c, size := utf8.DecodeRuneInString(text)
			switch {
			case strings.ContainsRune("\n\r\u2028\u2029\ufeff", c):
				out.WriteRune(c)
			case i > 0 && c == '>':
				out.WriteByte(';') // ends the last statement of the script before
			default:
				out.WriteString(blanks[size])
			}
			text = text[size:]
		}
		out.WriteString(body.Text())
	}
	return out.String()
}
