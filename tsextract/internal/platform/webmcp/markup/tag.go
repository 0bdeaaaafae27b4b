package markup

import (
	"strings"

	"golang.org/x/net/html"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

const space = " \t\n\f\r"

// A cursor moves through one tag. The tokenizer finds its ends, but not where its attributes are.
type cursor struct {
	text    string
	at, end int
}

func (c *cursor) skip(set string) {
	c.at = c.end - len(strings.TrimLeft(c.text[c.at:c.end], set))
}

func (c *cursor) until(set string) {
	if i := strings.IndexAny(c.text[c.at:c.end], set); i >= 0 {
		c.at += i
	} else {
		c.at = c.end
	}
}

func (c *cursor) take(set string) bool {
	found := c.at < c.end && strings.IndexByte(set, c.text[c.at]) >= 0
	if found {
		c.at++
	}
	return found
}

func (p *parser) readTag(tag source.Span) *Element {
	c := &cursor{text: p.text, at: tag.Start + len("<"), end: tag.End - len(">")}
	c.until(space + "/")
	element := &Element{Span: p.file.Span(tag.Start+len("<"), c.at), Attributes: jsontree.NewObject()}
	written := element.Span.Text()
	element.Tag, element.Attributes.Span = strings.ToLower(written), element.Span
	element.Opaque = strings.Contains(written, "-") || p.isComponentFile() && (written != element.Tag || written == "slot")
	seen := map[string]bool{} // of a repeated attribute, a browser keeps the first
	for c.skip(space + "/"); c.at < c.end; c.skip(space + "/") {
		if attribute := p.readAttribute(c); !seen[attribute.Key] {
			seen[attribute.Key] = true
			element.Attributes.Members = append(element.Attributes.Members, attribute)
		}
	}
	return element
}

func (p *parser) readAttribute(c *cursor) jsontree.Member {
	start := c.at
	c.at++
	c.until(space + "/=")
	key := p.file.Span(start, c.at)
	value := &jsontree.Value{Kind: jsontree.String, Span: key}
	c.skip(space)
	if c.take("=") {
		c.skip(space)
		start = c.at
		if c.take(`"'`) {
			c.until(p.text[start : start+1])
			value.Text = p.text[start+1 : c.at]
			c.take(`"'`)
		} else {
			c.until(space)
			value.Text = p.text[start:c.at]
		}
		value.Span = p.file.Span(start, c.at)
	}
	name, isBound := p.attributeName(key.Text())
	if isBound || p.isComputed(value.Text) {
		value.Kind, value.Text = jsontree.Unknown, "the template"
	}
	value.Text = html.UnescapeString(strings.ReplaceAll(value.Text, "\r\n", "\n"))
	return jsontree.Member{Key: name, KeySpan: key, Value: value}
}

// attributeName sees through the bindings of Vue, Angular and Svelte.
func (p *parser) attributeName(written string) (name string, isBound bool) {
	name = strings.ToLower(written)
	if name == "v-bind" || strings.HasPrefix(name, "{...") {
		return jsontree.UnknownKey, true
	}
	for _, prefix := range []string{":", "v-bind:", "[attr.", "[", "{"} {
		if rest, ok := strings.CutPrefix(name, prefix); ok {
			return strings.TrimRight(rest, "]}"), true
		}
	}
	return name, false
}

// maskExpressions overwrites the text before start and what stands between braces, where ">" and quotes
// mean something else. It also returns what was there.
func maskExpressions(text string, start int) (result, removed string) {
	masked, unread := []byte(strings.Repeat(" ", start)+text[start:]), []byte(text[:start])
	for i, depth := start, 0; i < len(text); i++ {
		switch c := text[i]; {
		case depth == 0 && c == '<':
			i += rawLength(text[i:])
		case c == '{':
			depth++
		case c == '}' && depth > 0:
			depth--
		case depth > 0:
			end := i + max(1, quotedLength(text[i:]))
			copy(masked[i:], strings.Repeat("_", end-i))
			unread, i = append(unread, text[i:end]...), end-1
		}
	}
	return string(masked), string(unread)
}

// rawLength measures a script, style or comment up to its closing tag, and is 0 for anything else.
func rawLength(text string) int {
	for _, ends := range [][2]string{{"<script", "</script"}, {"<style", "</style"}, {"<!--", "-->"}} {
		if strings.HasPrefix(text, ends[0]) {
			before, _, _ := strings.Cut(text, ends[1])
			return len(before)
		}
	}
	return 0
}

// quotedLength measures a string that ends on its line, and is 0 for anything else.
func quotedLength(text string) int {
	if !strings.ContainsAny(text[:1], "'\"`") {
		return 0
	}
	if i := strings.IndexAny(text[1:], text[:1]+"\n"); i >= 0 && text[i+1] == text[0] {
		return i + 2
	}
	return 0
}
