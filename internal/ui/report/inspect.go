package report

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// InventoryFormats are the values of inspect's --format.
var InventoryFormats = map[string]Format[*Report]{"text": inventoryText, "json": inventoryJSON}

func inventoryJSON(w io.Writer, r *Report, _ bool) error {
	return WriteJSON(w, inventory.NewSnapshot(r.Packages))
}

func inventoryText(w io.Writer, r *Report, colored bool) error {
	out := textWriter{Writer: bufio.NewWriter(w), palette: palette(colored), report: r}
	for i := range r.Packages {
		if i > 0 {
			fmt.Fprintln(out)
		}
		out.inventory(&r.Packages[i])
	}
	return out.Flush()
}

func (t *textWriter) inventory(p *inventory.Package) {
	heading := t.strong(sentence(strings.TrimSpace(title(p) + " " + p.Version)))
	if len(p.Platforms) > 0 {
		heading += " (" + strings.Join(p.Platforms, ", ") + ")"
	}
	fmt.Fprintf(t, "%s in %s\n", heading, plain.Text(t.report.onScreen(p.Path)))
	if p.Set != nil {
		list(t, "members", memberLines(p.Set, t.report.onScreen), strings.Clone)
		fmt.Fprintf(t, "\n%s\n", setTotal(p))
		if !p.AllListed {
			list(t, "may be incomplete", p.Gaps, strings.Clone)
		}
		return
	}
	if p.Review != nil {
		t.card(p)
	}
	for _, server := range p.Servers {
		if server.InstructionsUnknown {
			fmt.Fprintf(t, "\n%s\n", t.frame("server instructions unknown"))
		}
		list(t, "server instructions", linesOf(strings.TrimSpace(server.Instructions)), strings.TrimSpace)
	}
	list(t, "install scripts", scriptLines(p), strings.Clone)
	for i, section := range p.Sections() {
		switch items := *section.Items; {
		case len(items) == 0 && i == 0 && !p.AllListed:
			fmt.Fprintf(t, "\n%s\n", t.frame(string(section.Kind)+"s unknown"))
		case len(items) > 0 || i == 0:
			fmt.Fprintf(t, "\n%s\n", t.frame(plural(len(items), string(section.Kind))))
			for _, item := range items {
				t.item(item)
				t.itemCard(p, item)
			}
		}
	}
	list(t, "not served", p.Skipped, func(s inventory.Skipped) string { return fmt.Sprintf("%s %q: %s", s.Kind, s.Name, s.Reason) })
	list(t, "may be incomplete", p.Gaps, strings.Clone)
}

// linesOf returns no lines for no text.
func linesOf(text string) (lines []string) {
	for line := range strings.Lines(text) {
		lines = append(lines, strings.TrimRight(line, "\r\n"))
	}
	return lines
}

func list[T any](t *textWriter, heading string, entries []T, describe func(T) string) {
	if len(entries) > 0 {
		fmt.Fprintf(t, "\n%s\n", t.frame(heading))
	}
	for _, entry := range entries {
		fmt.Fprintf(t, "  %s\n", sentence(describe(entry)))
	}
}

func (t *textWriter) item(item inventory.Item) {
	head := t.strong(sentence(item.Name)) + sentence(parameters(item))
	if item.Inferred {
		head += " [inferred]"
	} else if item.Conditional {
		head += " [conditional]"
	}
	fmt.Fprintf(t, "  %s  %s\n", head, t.faint(place(t.report.onScreen(item.File), item.Line, item.Column)))
	if opening := openingOf(item); opening != "" {
		fmt.Fprintf(t, "      %s\n", opening)
	}
}

// openingOf returns the first line of an item's description, fit to show.
func openingOf(item inventory.Item) string {
	first, _, _ := strings.Cut(strings.TrimSpace(item.Description), "\n")
	return shorten(plain.Text(strings.TrimSpace(first)), maxExcerpt)
}

func scriptLines(p *inventory.Package) (lines []string) {
	for _, script := range p.InstallScripts {
		lines = append(lines, script.Name+": "+script.Command)
	}
	return lines
}

func parameters(item inventory.Item) string {
	if item.URI != "" {
		return " " + item.URI
	}
	if item.InputSchema == nil {
		return ""
	}
	return signature(item.InputSchema)
}

// signature writes the top level of a schema: (text: string, limit?: number).
func signature(encoded []byte) string {
	schema := manifest.ParseText(string(encoded))
	required := map[string]bool{}
	for _, name := range schema.Get("required").Elements() {
		required[name.Str()] = true
	}
	var parts []string
	for _, property := range schema.Get("properties").Entries() {
		part := property.Key
		if !required[property.Key] {
			part += "?"
		}
		if kind := property.Value.Get("type").Str(); kind != "" {
			part += ": " + kind
		}
		parts = append(parts, part)
	}
	return "(" + strings.Join(parts, ", ") + ")"
}
