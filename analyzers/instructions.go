package analyzers

import (
	"cmp"
	"errors"
	"io/fs"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/budget"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// AgentInstructions is the guidance that a Weavetab plugin has for an agent. Each source is a string,
// untrimmed, whose SpanOf locates any part of it; it is nil when absent, blank or not a string.
type AgentInstructions struct {
	// The sources, in the order of precedence that every release follows. Only 2.6.2 goes on to File.
	Manifest, Code, File *jsontree.Value
	// Text is the first of them, and Usage its size.
	Text  *jsontree.Value
	Usage budget.Usage

	// FileName is the manifest's agentsMd, or AGENTS.md.
	FileName string
	// FileErr is why a file of that name, which may exist, was not read.
	FileErr error
	// CodeUnknown says that the code may hold instructions that could not be determined.
	CodeUnknown bool
}

// Instructions gathers a plugin's instructions. It is empty for a package without a usable manifest.
var Instructions = Share("instructions", "gather the agent instructions", func(pass *analysis.Pass) AgentInstructions {
	root := Manifest.Of(pass).Get()
	if root.Type() != jsontree.Object {
		return AgentInstructions{}
	}
	found := AgentInstructions{
		Manifest:    nonBlank(root.Get("instructions")),
		FileName:    cmp.Or(budget.Trim(root.Get("agentsMd").Str()), "AGENTS.md"),
		CodeUnknown: true,
	}
	found.File, found.FileErr = readText(Input.Of(pass), found.FileName)
	if plugin := Code.Of(pass).Plugin; plugin != nil && plugin.Shape != model.UnknownShape {
		written := plugin.Fields.Get("instructions")
		found.Code = nonBlank(written)
		found.CodeUnknown = written.Type() == jsontree.Unknown || plugin.Fields.Type() == jsontree.Unknown ||
			written == nil && plugin.Fields.Get(jsontree.UnknownKey) != nil
		if written.Type() == jsontree.Unknown {
			found.File = nil // the code's text comes first, whatever it is
		}
	}
	found.Text = cmp.Or(found.Manifest, found.Code, found.File)
	found.Usage = budget.Measure(found.Text.Str())
	return found
}, Manifest, Code)

func readText(pkg *Package, written string) (*jsontree.Value, error) {
	target := locatePath(pkg.Files, written)
	if target.Escape != "" {
		return nil, errors.New("it " + string(target.Escape))
	}
	file, err := pkg.Files.Read(target.Name)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	return nonBlank(&jsontree.Value{Kind: jsontree.String, Text: file.Text, Span: file.Span(0, len(file.Text))}), nil
}

func nonBlank(value *jsontree.Value) *jsontree.Value {
	if budget.Trim(value.Str()) == "" {
		return nil
	}
	return value
}
