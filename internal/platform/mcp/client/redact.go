package client

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	// keyOrHeader is all that is shown of a file that does not parse.
	keyOrHeader = lazy.Regexp(`"[\w.-]{1,40}"\s*:|(?m)^\s*(?:[\w-]{1,40} +=|\[[\w.-]+\])`)
	quotedWord  = lazy.Regexp(`, but found "[^"]*[\pL\pN].*`)
)

// redact overwrites the file's text, so that no excerpt can show a credential. Any value may be one, in
// whatever form, so this keeps only what findings are about: keys, what is started, hosts and variables.
func (c *Config) redact() {
	text := c.File.Text
	isShown := make([]bool, len(text))
	show := func(span source.Span) {
		for i := span.Start; i < span.End; i++ {
			isShown[i] = true
		}
	}
	showIn := func(value *jsontree.Value, part string) {
		if at := strings.Index(value.Where().Text(), part); at >= 0 {
			show(c.File.Span(value.Where().Start+at, value.Where().Start+at+len(part)))
		}
	}
	for _, match := range keyOrHeader().FindAllStringIndex(text, -1) {
		if c.Root == nil || strings.HasSuffix(text[:match[1]], "]") {
			show(c.File.Span(match[0], match[1]))
		}
	}
	if c.Err != nil {
		c.Err.Message = quotedWord().ReplaceAllString(c.Err.Message, "")
	}
	showStructure(c.Root, show)
	for _, s := range c.Servers {
		show(s.Value.Get("type").Where())
		for _, word := range s.Words {
			for _, part := range []string{s.Launch.Program, s.Launch.Spec(), s.Launch.Script, optionName().FindString(word.Str())} {
				showIn(word, part)
			}
		}
		if origin := s.Origin(); origin != nil {
			showIn(s.Address(), origin.Scheme+"://")
			showIn(s.Address(), origin.Host)
		}
	}
	overwrite(c.File, isShown)
}

var optionName = lazy.Regexp(`^(?:--[a-z][a-z-]*|-[a-z])`)

func showStructure(value *jsontree.Value, show func(source.Span)) {
	switch value.Type() {
	case jsontree.Bool, jsontree.Null:
		show(value.Span)
	case jsontree.String:
		for _, v := range VariablesIn(value.Span.Text()) {
			if v.Syntax == Defaulted {
				v.End -= len(v.Default) + len("}")
			}
			show(value.Span.File.Span(value.Span.Start+v.Start, value.Span.Start+v.End))
		}
	case jsontree.Array, jsontree.Object:
		for _, item := range value.Items {
			showStructure(item, show)
		}
		for _, member := range value.Members {
			show(member.KeySpan)
			showStructure(member.Value, show)
		}
	default:
	}
}

// fillers are by their length in bytes, so that every offset and column stays as it is.
var fillers = [...]string{1: "*", 2: "·", 3: "•", 4: "🞄"}

// overwrite changes the file in place, since every span points to it.
func overwrite(file *source.File, isShown []bool) {
	var out strings.Builder
	for at := 0; at < len(file.Text); {
		r, size := utf8.DecodeRuneInString(file.Text[at:])
		if isShown[at] || unicode.IsSpace(r) || strings.ContainsRune(`"'{}[]:,=`+source.BOM, r) {
			out.WriteString(file.Text[at : at+size])
		} else {
			out.WriteString(fillers[size])
		}
		at += size
	}
	file.Text = out.String()
}
