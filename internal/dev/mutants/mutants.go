// Package mutants compares a validator of JSON documents with the real tool that it models, on every
// document that is one change away from a sound one. The tool's verdicts are recorded, so that tests
// run without it. To record them again:
//
//	go test -run TestAgreesWith -oracle COMMAND
//
// The command reads one document from each line, and answers each with a line: "ok", or why not.
package mutants

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

var oracle = flag.String("oracle", "", "record the verdicts of this command")

// Marks of a verdict in the record, which has a line for each value and a mark for each change to it.
const (
	accepted = '.'
	refused  = 'x'
)

// A site is one value of the sound document, and the documents that differ from it there.
type site struct {
	path    manifest.Path
	mutants []string
}

// Compare checks refuses against testdata/verdicts.txt, on the mutants of testdata/sound.json. Each
// value is removed, put under another key, and replaced by one of each type and by each of texts.
func Compare(t *testing.T, texts []string, refuses func(root *jsontree.Value) bool) {
	t.Helper()
	replacements := manifest.ParseText(`[null, true, 7, "", [], ["a"], {}]`).Items
	for _, text := range texts {
		replacements = append(replacements, jsontree.NewString(text))
	}
	root := manifest.ParseText(read(t, "testdata/sound.json"))
	sites := appendSites(nil, root, root, nil, replacements)
	if *oracle != "" {
		record(t, sites)
	}
	lines := strings.Split(strings.TrimSpace(read(t, "testdata/verdicts.txt")), "\n")
	if len(lines) != len(sites) {
		t.Fatal("the record is for another document")
	}
	for i, site := range sites {
		marks := strings.Fields(lines[i])[0]
		for j, mutant := range site.mutants {
			if got := refuses(manifest.ParseText(mutant)); got != (marks[j] == refused) {
				t.Errorf("%s, %s: we refuse it: %v", site.path, describe(j, replacements), got)
			}
		}
	}
}

func describe(change int, replacements []*jsontree.Value) string {
	if change < len(replacements) {
		return "replaced by " + replacements[change].JSON()
	}
	return []string{"removed", "renamed"}[change-len(replacements)]
}

func appendSites(sites []site, root, parent *jsontree.Value, path manifest.Path, replacements []*jsontree.Value) []site {
	visit := func(step string, slot **jsontree.Value, reshapings ...jsontree.Value) {
		here, value, whole := site{path: append(slices.Clip(path), step)}, *slot, *parent
		for _, *slot = range replacements {
			here.mutants = append(here.mutants, root.JSON())
		}
		*slot = value
		for _, *parent = range reshapings {
			here.mutants = append(here.mutants, root.JSON())
		}
		*parent = whole
		sites = appendSites(append(sites, here), root, value, here.path, replacements)
	}
	for i := range parent.Items {
		visit(fmt.Sprintf("[%d]", i), &parent.Items[i], *jsontree.NewArray(slices.Delete(slices.Clone(parent.Items), i, i+1)...))
	}
	for i, member := range parent.Members {
		without := jsontree.Value{Kind: jsontree.Object, Members: slices.Delete(slices.Clone(parent.Members), i, i+1)}
		renamed := jsontree.Value{Kind: jsontree.Object, Members: slices.Clone(parent.Members)}
		renamed.Members[i].Key += "_"
		visit(member.Key, &parent.Members[i].Value, without, renamed)
	}
	return sites
}

func record(t *testing.T, sites []site) {
	t.Helper()
	var input, table strings.Builder
	for _, site := range sites {
		input.WriteString(strings.Join(site.mutants, "\n") + "\n")
	}
	words := strings.Fields(*oracle)
	command := exec.CommandContext(t.Context(), words[0], words[1:]...)
	command.Stdin, command.Stderr = strings.NewReader(input.String()), os.Stderr
	output, err := command.Output()
	if err != nil {
		t.Fatal(err)
	}
	answers := strings.Split(string(output), "\n")
	for _, site := range sites {
		for _, answer := range answers[:len(site.mutants)] {
			table.WriteByte(map[bool]byte{true: accepted, false: refused}[answer == "ok"])
		}
		answers = answers[len(site.mutants):]
		fmt.Fprintln(&table, "", site.path)
	}
	if err := os.WriteFile("testdata/verdicts.txt", []byte(table.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}
