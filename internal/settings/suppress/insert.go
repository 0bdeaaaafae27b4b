package suppress

import (
	"bytes"
	"path"
	"strings"
	"unicode"

	"github.com/evanw/esbuild/pkg/api"
	"golang.org/x/net/html"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var loaders = map[string]api.Loader{
	".js": api.LoaderJSX, ".mjs": api.LoaderJSX, ".cjs": api.LoaderJSX, ".jsx": api.LoaderJSX,
	".ts": api.LoaderTS, ".mts": api.LoaderTS, ".cts": api.LoaderTS, ".tsx": api.LoaderTSX,
}

// Insert returns the edit that puts a comment above a line (from 1), in the file's own indentation
// and line ends. It returns false where none can stand: in JSON, in a template literal, inside a tag.
func Insert(file *source.File, line int, rule, reason string) (source.Edit, bool) {
	target := file.Line(line)
	indent := strings.TrimSuffix(target.Text(), strings.TrimLeftFunc(target.Text(), unicode.IsSpace))
	lineEnd := "\n"
	if strings.Contains(file.Text, "\r\n") {
		lineEnd = "\r\n"
	}
	edit := func(opener, closer string) source.Edit {
		text := indent + opener + Marker + " " + rule + " " + reasonMark + " " + reason + closer + lineEnd
		return source.Edit{Span: file.Span(target.Start, target.Start), Text: text}
	}

	script, loader := file.Span(0, len(file.Text)), loaders[path.Ext(file.Path)]
	switch path.Ext(file.Path) {
	case ".html", ".htm", ".vue", ".svelte":
		within, element := textAround(file, target.Start)
		if element != "script" {
			// A brace that is still open holds an expression of Vue or Svelte.
			before := file.Text[within.Start:target.Start]
			return edit("<!-- ", " -->"), within.IsValid() && element == "" && strings.Count(before, "{") <= strings.Count(before, "}")
		}
		script, loader = within, api.LoaderTS
	}
	for _, comment := range []source.Edit{edit("// ", ""), edit("{/* ", " */}")} {
		if loader != api.LoaderNone && changesNothing(script, comment, loader) {
			return comment, true
		}
	}
	return source.Edit{}, false
}

// changesNothing asks the compiler whether an insertion is a comment where it stands.
func changesNothing(script source.Span, insertion source.Edit, loader api.Loader) bool {
	compile := func(text string) api.TransformResult {
		return api.Transform(text, api.TransformOptions{Loader: loader, MinifyWhitespace: true, LogLevel: api.LogLevelSilent})
	}
	at := insertion.Span.Start - script.Start
	before, after := compile(script.Text()), compile(script.Text()[:at]+insertion.Text+script.Text()[at:])
	return len(before.Errors)+len(after.Errors) == 0 && bytes.Equal(before.Code, after.Code)
}

// textAround returns the run of text in a page that holds an offset, and the name of its element if that
// takes no markup, as script and textarea do. The run is nowhere if the offset is in a tag or a comment.
func textAround(file *source.File, offset int) (run source.Span, element string) {
	tokens := html.NewTokenizer(strings.NewReader(file.Text))
	for start := 0; ; {
		kind := tokens.Next()
		end := start + len(tokens.Raw())
		switch {
		case kind == html.TextToken && offset <= end:
			return file.Span(start, end), element
		case kind == html.ErrorToken, offset == start:
			return file.Span(start, start), element
		case offset < end:
			return source.Span{}, ""
		}
		start, element = end, ""
		if name, _ := tokens.TagName(); kind == html.StartTagToken && rawElements[string(name)] {
			element = string(name)
		}
	}
}

var rawElements = map[string]bool{
	"script": true, "style": true, "textarea": true, "title": true, "iframe": true, "noscript": true, "noembed": true, "noframes": true, "xmp": true,
}
