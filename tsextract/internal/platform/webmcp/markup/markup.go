// Package markup reads the scripts and forms of an HTML, Astro, Vue or Svelte file, with their places.
package markup

import (
	"path"
	"slices"
	"strings"

	"golang.org/x/net/html"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// An Element is a tag with what it holds. Text has no Tag, and content that cannot be known has Opaque.
type Element struct {
	Tag  string
	Span source.Span // the tag's name
	// Attributes is an object. A computed value is unknown, and so is the key of a spread.
	Attributes *jsontree.Value
	Children   []*Element
	Text       string
	Opaque     bool
	// Conditional says that a template may leave it out.
	Conditional bool
}

// Attribute returns nil for one that is absent.
func (e *Element) Attribute(name string) *jsontree.Value { return e.Attributes.Get(name) }

// Walk visits an element and, where visit says so, what it holds.
func (e *Element) Walk(visit func(*Element) bool) {
	if visit(e) {
		for _, child := range e.Children {
			child.Walk(visit)
		}
	}
}

// A Document is what matters in one file.
type Document struct {
	Scripts []Script
	Forms   []*Element
	// Unread is the text of the template's expressions and front matter, which may hold more of either.
	Unread string
}

var voidTags = strings.Fields("area base br col embed hr img input link meta source track wbr")

// What makes markup conditional: attributes, and the marks that open and close a block.
var (
	conditions  = []string{"v-if", "v-else-if", "v-else", "*ngif", "x-if"}
	branchMarks = map[string]string{"{#if": "{/if", "{% if": "{% endif"}
)

// maxDepth bounds the nesting of elements; deeper ones become siblings.
const maxDepth = 512

type parser struct {
	file *source.File
	// text is the file's, at the same offsets, without the expressions that would confuse a tokenizer.
	text     string
	language string // the file's extension
	open     []*Element
	branches int // how many of Svelte's or a server template's if blocks are open
	Document
}

// Parse never fails: like a browser, it makes what it can of any text.
func Parse(file *source.File) Document {
	p := &parser{file: file, text: file.Text, language: path.Ext(file.Path), open: []*Element{{}}}
	if p.hasBraces() {
		p.text, p.Unread = maskExpressions(file.Text, p.frontMatterEnd())
	}
	tokens := html.NewTokenizer(strings.NewReader(p.text))
	for start := 0; ; {
		kind := tokens.Next()
		span := file.Span(start, start+len(tokens.Raw()))
		start = span.End
		switch kind {
		case html.ErrorToken:
			return p.Document
		case html.TextToken:
			p.addText(span)
		case html.StartTagToken, html.SelfClosingTagToken:
			isClosed := kind == html.SelfClosingTagToken && p.isComponentFile()
			if element := p.start(span, isClosed); isClosed || element.Opaque {
				tokens.NextIsNotRawText()
			}
		case html.EndTagToken:
			name, _ := tokens.TagName()
			p.close(string(name))
		}
	}
}

func (p *parser) isComponentFile() bool { return p.language == ".vue" || p.hasBraces() }

// hasBraces reports whether single braces hold an expression.
func (p *parser) hasBraces() bool { return p.language == ".svelte" || p.language == astro }

const astro = ".astro"

// frontMatterEnd returns the offset after the code that Astro runs on the server, 0 if there is none.
func (p *parser) frontMatterEnd() int {
	code, isFenced := strings.CutPrefix(strings.TrimLeft(p.text, space+source.BOM), "---")
	if _, rest, isClosed := strings.Cut(code, "\n---"); p.language == astro && isFenced && isClosed {
		return len(p.text) - len(rest)
	}
	return 0
}

func (p *parser) innermost() *Element { return p.open[len(p.open)-1] }

func (p *parser) addText(span source.Span) {
	parent := p.innermost()
	if parent.Tag == "script" && len(p.Scripts) > 0 && p.Scripts[len(p.Scripts)-1].element == parent {
		p.Scripts[len(p.Scripts)-1].Body = span
	}
	for opening, closing := range branchMarks {
		p.branches += strings.Count(span.Text(), opening) - strings.Count(span.Text(), closing)
	}
	parent.Children = append(parent.Children, &Element{Text: html.UnescapeString(span.Text()), Opaque: p.isComputed(p.text[span.Start:span.End])})
}

// isComputed also knows the marks of the template languages that are kept in .html files.
func (p *parser) isComputed(text string) bool {
	return p.hasBraces() && strings.Contains(text, "{") || HasTemplateMarks(text)
}

// HasTemplateMarks reports whether something else fills in a text before a browser sees it.
func HasTemplateMarks(text string) bool {
	return slices.ContainsFunc([]string{"{{", "{%", "<%", "<?"}, func(mark string) bool { return strings.Contains(text, mark) })
}

func (p *parser) start(tag source.Span, isClosed bool) *Element {
	element := p.readTag(tag)
	if element.Tag == "option" && p.innermost().Tag == "option" {
		p.close("option")
	}
	parent := p.innermost()
	parent.Children = append(parent.Children, element)
	element.Conditional = parent.Conditional || p.branches > 0 || parent.Tag == "template" && !p.isComponentFile() ||
		slices.ContainsFunc(conditions, func(name string) bool { return element.Attribute(name) != nil })
	switch {
	case element.Opaque:
	case element.Tag == "form":
		p.Forms = append(p.Forms, element)
	case element.Tag == "script" && (len(p.open) == 1 || !p.isComponentFile() || p.language == astro):
		p.addScript(element)
	}
	if !isClosed && len(p.open) < maxDepth && (element.Opaque || !slices.Contains(voidTags, element.Tag)) {
		p.open = append(p.open, element)
	}
	return element
}

func (p *parser) close(tag string) {
	for i, element := range slices.Backward(p.open) {
		if i > 0 && element.Tag == tag {
			p.open = p.open[:i]
			return
		}
	}
}
