package report

import (
	"bytes"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/diff"
)

// A format that KindOf does not know could be written to a file only once.
func TestKindOfKnowsEveryFormat(t *testing.T) {
	clean := Report{Packages: []inventory.Package{{Path: ".", Name: "notes", Complete: true}}, InRepository: func(file string) string { return file }}
	faulty := clean
	faulty.Packages, faulty.Failures = append(faulty.Packages, inventory.Package{Path: "other"}), []string{"it broke"}
	faulty.Findings = []finding.Finding{{Rule: "manifest/name", Severity: finding.Note, Message: "a fault"}}
	commands := map[string]string{}
	checkKinds(t, commands, "lint", Formats, &clean, &faulty)
	checkKinds(t, commands, "inspect", InventoryFormats, &clean, &faulty)
	checkKinds(t, commands, "diff", DiffFormats, &diff.Result{}, &diff.Result{Changes: []diff.Change{{Impact: diff.Breaking, Message: "a change"}}})
}

func checkKinds[T any](t *testing.T, commands map[string]string, command string, formats map[string]Format[T], one, another T) {
	for name, format := range formats {
		var first, second bytes.Buffer
		if format(&first, one, false) != nil || format(&second, another, false) != nil {
			t.Fatal(command, name, "cannot be written")
		}
		kind := KindOf(first.Bytes())
		if other := KindOf(second.Bytes()); kind == "" || kind != other || commands[kind] != "" && commands[kind] != command {
			t.Errorf("%s --format %s is taken for %q and %q", command, name, kind, other)
		}
		commands[kind] = command
	}
}

func TestKindOfKnowsNothingElse(t *testing.T) {
	for _, text := range []string{
		`{"name": "notes", "version": "1.0.0"}`, "\x1f\x8b\x08", `["a"]`, `{"version": 1, "findings": ["an audit's own"]}`,
		`{"version": 1, "findings": [{"file": "a", "rule": "b/c", "fingerprint": "d", "count": 1}]}`,
		`{"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "another"}}}]}`,
		`{"version": 1, "findings": [], "auditor": "kept by hand"}`, "no findings in notes (1 tool)\nTo do: ask about the second tool.\n",
		"# Notes\n\n```\nno findings in notes (1 tool)\n```\n",
	} {
		if kind := KindOf([]byte(text)); kind != "" {
			t.Errorf("%q is taken for %s", text, kind)
		}
	}
}
