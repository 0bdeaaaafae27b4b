package budget

import (
	"fmt"
	"strings"

	"github.com/rivo/uniseg"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var needs = rule.Needs(analyzers.Instructions, analyzers.Manifest, analyzers.Hosts)

// instructions is what the rules of this family judge.
type instructions struct {
	analyzers.AgentInstructions
	root  *jsontree.Value // of the manifest
	hosts host.Set
}

// judge makes a check that runs when there is a manifest, and a release that knows of instructions.
func judge(check func(*rule.Pass, instructions)) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		given := instructions{rule.Get(pass, analyzers.Instructions), rule.Get(pass, analyzers.Manifest).Get(), rule.Get(pass, analyzers.Hosts)}
		if given.root.Type() == jsontree.Object && given.hosts.Newest().RequiresInstructions {
			check(pass, given)
		}
	}
}

func (in instructions) onlyInFile() bool { return in.File != nil && in.Text == in.File }

// place is where to point at the text as a whole.
func (in instructions) place() source.Span {
	if in.onlyInFile() {
		return in.File.Span.File.Line(1)
	}
	return in.Text.Span
}

// inline is the fix that writes text into the manifest. Text that the SDK would refuse is left where it is.
func (in instructions) inline(text *jsontree.Value, safe bool) []rule.Fix {
	value := jsontree.NewString(normalised(text.Text))
	value.Provenance = text.Provenance
	if !budget.Measure(value.Text).Fits() {
		return nil
	}
	edits := manifest.InsertAfter(in.root, "entry", "instructions", value)
	if old := in.root.Get("instructions"); old != nil {
		edits = manifest.Replace(old, value)
	}
	return []rule.Fix{{Title: `write the text into "instructions"`, Edits: edits, Safe: safe}}
}

// misshapen reports whether the manifest has something under "instructions" that is not text.
func (in instructions) misshapen() bool {
	written := in.root.Get("instructions")
	return written.Truthy() && written.Kind != jsontree.String
}

// overflow completes a finding about a text that is too large with where the newest host cuts it.
func (in instructions) overflow(excess, help string) rule.Problem {
	problem := rule.Problem{Span: in.place(), Message: excess + ", so the SDK will refuse to publish the plugin", Help: help}
	start, end := budget.Lost(in.Text.Text, in.hosts.Newest().ClampsInlineLines || in.onlyInFile())
	lost := budget.Trim(in.Text.Text[start:end])
	if lost == "" {
		return problem
	}
	problem.Span = in.Text.SpanOf(end-len(lost), end)
	problem.Message += fmt.Sprintf(", and the host will silently drop %q", opening(lost))
	return problem
}

// opening shortens a text to its first few characters, without splitting one.
func opening(text string) string {
	const shown = 40
	rest, state := text, -1
	for range shown {
		_, rest, _, state = uniseg.FirstGraphemeClusterInString(rest, state)
	}
	if rest == "" {
		return text
	}
	return strings.TrimSuffix(text, rest) + "…"
}

func normalised(text string) string { return strings.ReplaceAll(budget.Trim(text), "\r\n", "\n") }

// withInstructions is an example whose manifest has that text.
func withInstructions(text string) rule.Example {
	return rule.Example{"weavetab.json": `{"instructions": "` + text + `"}`}
}
