package analyzers

import (
	"slices"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Credentials is what is known of the credentials in a package. Nothing is searched until it is asked for.
type Credentials struct {
	// Leaks returns those of one file that are worth reporting.
	Leaks func(*source.File) []secret.Match
	// Masker has learnt those of the package's files, and of the values that its code computes.
	Masker func() *secret.Masker
}

// Secrets is the one source of masking for all that leaves a lint.
var Secrets = Share("secrets", "find the package's credentials", func(pass *analysis.Pass) *Credentials {
	code := Code.Of(pass)
	var names []string
	var values []*jsontree.Value
	for _, definition := range code.Definitions {
		listing := Served.Of(pass).Of(definition)
		names = append(names, definition.Name.Str())
		values = append(values, definition.Description, definition.Fields, listing.Input.JSON, listing.Output.JSON)
	}
	if code.Plugin != nil {
		values = append(values, code.Plugin.Fields)
	}
	files := append(slices.Clone(code.Sources), Instructions.Of(pass).File.Where().File)
	for _, file := range JSONFiles.Of(pass) {
		if file.Document != nil {
			files, values = append(files, file.Document.File), append(values, file.Document.Root)
		}
	}
	masker := secret.NewMasker(names)
	return &Credentials{Leaks: masker.Leaks, Masker: sync.OnceValue(func() *secret.Masker {
		for _, file := range files {
			if file != nil {
				masker.LearnFile(file)
			}
		}
		masker.LearnValues(values...)
		return masker
	})}
}, Code, Served, Instructions, JSONFiles)
