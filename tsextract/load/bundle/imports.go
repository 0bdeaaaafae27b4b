package bundle

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// findSpecifier locates an import, since esbuild does not tell a plugin where it stands.
func findSpecifier(file *source.File, specifier string) source.Span {
	for from := 0; specifier != ""; {
		i := strings.Index(file.Text[from:], specifier)
		if i < 0 {
			break
		}
		start := from + i
		from = start + len(specifier)
		if start == 0 || from == len(file.Text) || !isQuote(file.Text[start-1]) ||
			file.Text[from] != file.Text[start-1] && file.Text[from] != '?' {
			continue
		}
		before := strings.TrimRight(file.Text[:start-1], " \t\r\n(")
		line := strings.TrimSpace(file.Line(file.LineAt(start)).Text())
		isImport := strings.HasSuffix(before, "from") || strings.HasSuffix(before, "import") || strings.HasSuffix(before, "require")
		if isImport && !strings.HasPrefix(line, "import type ") && !strings.HasPrefix(line, "//") {
			return file.Span(start-1, tokenEnd(file.Text, start-1))
		}
	}
	return file.Top()
}

// namesBefore reads the braces of the import statement that ends in a specifier.
func namesBefore(specifier source.Span) []model.ImportedName {
	text := specifier.File.Text
	before := strings.TrimSpace(strings.TrimSuffix(strings.TrimRight(text[:specifier.Start], " \t\r\n"), "from"))
	if !strings.HasSuffix(before, "}") {
		return nil
	}
	end := strings.LastIndex(text[:specifier.Start], "}")
	var names []model.ImportedName
	for from := strings.LastIndex(text[:end], "{") + 1; from > 0 && from < end; {
		start := end - len(skipSpace(text[from:end]))
		span := specifier.File.Span(start, tokenEnd(text, start))
		if start < end && span.Text() != "type" {
			names = append(names, model.ImportedName{Name: span.Text(), Span: span})
		}
		_, rest, _ := strings.Cut(text[start:end], ",")
		from = end - len(rest)
	}
	return names
}

var defaultImport = lazy.Regexp(`\bimport\s+[\w$]+\s*(?:,\s*(?:\{[^{}]*\}|\*\s*as\s+[\w$]+)\s*)?\bfrom\s*$`)

// importsDefault reports whether the statement that ends in a specifier starts as "import name".
func importsDefault(specifier source.Span) bool {
	const maxClause = 2000 // bytes, so that a file of many imports does not cost their square
	before := specifier.File.Text[max(0, specifier.Start-maxClause):specifier.Start]
	return defaultImport().MatchString(before[max(0, strings.LastIndex(before, "import")):])
}
