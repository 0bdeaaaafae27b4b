package workspace

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	flatObject   = lazy.Regexp(`\{[^{}]*\}`)
	stringMember = lazy.Regexp(`"(\w+)"\s*:\s*("[^"\n]*")`)
)

// ExamplePins returns the pins that a README shows. Its JSON is often a fragment, so it is not parsed.
func ExamplePins(readme *source.File) []Pin {
	if readme == nil || !strings.Contains(readme.Text, `"server_version"`) {
		return nil
	}
	var pins []Pin
	for _, object := range flatObject().FindAllStringIndex(readme.Text, -1) {
		start, config := object[0], jsontree.NewObject()
		text := readme.Text[start:object[1]]
		for _, at := range stringMember().FindAllStringSubmatchIndex(text, -1) {
			value := &jsontree.Value{Kind: jsontree.String, Text: text[at[4]+1 : at[5]-1], Span: readme.Span(start+at[4], start+at[5])}
			config.Members = append(config.Members, jsontree.Member{Key: text[at[2]:at[3]], Value: value})
		}
		if pin := pinOf("", config); pin.ServerName != nil && pin.ServerVersion != nil {
			pins = append(pins, pin)
		}
	}
	return pins
}
