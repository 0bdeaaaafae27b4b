//go:build measure

package main

import (
	"encoding/json"
	"fmt"
	"reflect"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/live"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
)

// A score holds the names of the tools on which the linter and the server disagree.
type score struct {
	tools int // that the server lists
	// A phantom is a tool that the server does not list, and that the linter does not call conditional.
	missing, phantoms, wrongSchemas, wrongDescriptions []string
	// isSilent says that a tool is missing from a result that claims to be complete.
	isSilent bool
}

func compare(truth []live.Tool, linted inventory.Package) score {
	s := score{tools: len(truth)}
	found, listed := map[string]inventory.Item{}, map[string]bool{}
	for _, item := range linted.Tools {
		found[item.Name] = item
	}
	for _, want := range truth {
		listed[want.Name] = true
		got, ok := found[want.Name]
		if !ok {
			s.missing = append(s.missing, want.Name)
			continue
		}
		if !isSameJSON(got.InputSchema, want.InputSchema) {
			s.wrongSchemas = append(s.wrongSchemas, want.Name)
		}
		if got.Description != want.Description {
			s.wrongDescriptions = append(s.wrongDescriptions, want.Name)
		}
	}
	for _, item := range linted.Tools {
		if !listed[item.Name] && !item.Conditional {
			s.phantoms = append(s.phantoms, item.Name)
		}
	}
	s.isSilent = len(s.missing) > 0 && linted.Complete
	return s
}

// isSameJSON disregards the order of keys, and the dialect that a schema names at its root.
func isSameJSON(a, b json.RawMessage) bool {
	var x, y map[string]any
	if json.Unmarshal(a, &x) != nil || json.Unmarshal(b, &y) != nil {
		return len(a)+len(b) == 0
	}
	delete(x, "$schema")
	delete(y, "$schema")
	return reflect.DeepEqual(x, y)
}

func (s score) isExact() bool {
	return len(s.missing)+len(s.phantoms)+len(s.wrongSchemas)+len(s.wrongDescriptions) == 0
}

func (s score) String() string {
	var text strings.Builder
	names := s.tools - len(s.missing)
	fmt.Fprintf(&text, "tools %d, names %d, schemas %d, descriptions %d, phantoms %d, silent miss %t\n",
		s.tools, names, names-len(s.wrongSchemas), names-len(s.wrongDescriptions), len(s.phantoms), s.isSilent)
	labels := []string{"missing", "phantom", "wrong schema", "wrong description"}
	for i, list := range [][]string{s.missing, s.phantoms, s.wrongSchemas, s.wrongDescriptions} {
		if len(list) > 0 {
			fmt.Fprintf(&text, "  %s: %s\n", labels[i], strings.Join(list, " "))
		}
	}
	return text.String()
}
