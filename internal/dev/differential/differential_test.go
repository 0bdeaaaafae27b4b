package differential

import (
	"encoding/json"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"unicode/utf16"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

var outcomes = flag.String("outcomes", "testdata/outcomes.jsonl", "what record.js wrote; the servers are in a folder beside it")

// minCaught is the share of failing mutants that must get an error or a warning.
const minCaught = 0.95

// quickStride picks the mutants that are linted without the tag "long".
const quickStride = 8

// A mutant is one line of the record.
type mutant struct {
	Server, Kind string
	Edits        [][3]any // start, end and text
	// Failure is "" for a mutant that works with both clients.
	Failure string
	// Declines says that it answers with an error of its own where the sound server does not. Its calls may
	// then never get as far as what is wrong with it, so it is not known to work.
	Declines bool

	source, change string
	findings       []finding.Finding // errors and warnings about how it is served
}

func TestAgainstRealSDKs(t *testing.T) {
	mutants := load(t)
	lintAll(mutants)
	failing, caught, usual := 0, 0, map[string][]finding.Finding{}
	for _, m := range mutants {
		// A rule that the sound server breaks too tells nothing of the mistake.
		if m.Kind == "none" {
			usual[m.Server] = m.findings
		} else {
			m.findings = slices.DeleteFunc(m.findings, func(f finding.Finding) bool {
				return slices.ContainsFunc(usual[m.Server], func(other finding.Finding) bool { return other.Rule == f.Rule })
			})
		}
		hasError := slices.ContainsFunc(m.findings, func(f finding.Finding) bool { return f.Severity == finding.Error })
		switch {
		case m.Kind == "none" && len(m.findings) > 0:
			t.Errorf("%s is sound, and gets:\n%s", m.Server, linttest.Describe(m.findings))
		case m.Failure == "" && !m.Declines && hasError:
			t.Errorf("%s works, and gets:\n%s", m.change, linttest.Describe(m.findings))
		case m.Failure == "":
		case len(m.findings) == 0:
			failing++
			t.Logf("missed: %s\n\t%s", m.change, m.Failure)
		default:
			failing++
			caught++
		}
	}
	t.Logf("%d mutants, of which %d fail and %d of those get a finding", len(mutants), failing, caught)
	if seeded.Long && float64(caught) < minCaught*float64(failing) || caught == 0 {
		t.Errorf("only %d of %d failing mutants get a finding", caught, failing)
	}
}

func load(t *testing.T) (mutants []*mutant) {
	t.Helper()
	record, err := os.ReadFile(*outcomes)
	if err != nil {
		t.Fatal(err)
	}
	for i, line := range slices.Collect(strings.Lines(string(record))) {
		m := &mutant{}
		if err := json.Unmarshal([]byte(line), m); err != nil {
			t.Fatal(err)
		}
		if !seeded.Long && m.Kind != "none" && i%quickStride != 0 {
			continue
		}
		sound, err := os.ReadFile(filepath.Join(filepath.Dir(*outcomes), "servers", m.Server))
		if err != nil {
			t.Fatal(err)
		}
		source := utf16.Encode([]rune(strings.ReplaceAll(string(sound), "\r\n", "\n"))) // as the record counts
		for _, edit := range slices.Backward(m.Edits) {
			start, end, text := int(edit[0].(float64)), int(edit[1].(float64)), edit[2].(string)
			m.change = fmt.Sprintf("%s:%d, %s: %.50q to %.50q", m.Server, strings.Count(decode(source[:start]), "\n")+1, m.Kind, decode(source[start:end]), text)
			source = slices.Replace(source, start, end, utf16.Encode([]rune(text))...)
		}
		m.source = decode(source)
		mutants = append(mutants, m)
	}
	return mutants
}

func decode(units []uint16) string { return string(utf16.Decode(units)) }

func lintAll(mutants []*mutant) {
	var group sync.WaitGroup
	for part := range slices.Chunk(mutants, len(mutants)/runtime.GOMAXPROCS(0)+1) {
		group.Go(func() {
			for _, m := range part {
				result, err := lint.Package(files.InMemory(packageOf(m)), analyzers.Options{})
				if err != nil { // it is no server any more, and the run fails for that
					m.findings = []finding.Finding{{Severity: finding.Error, Message: err.Error()}}
					continue
				}
				m.findings = slices.DeleteFunc(result.Findings, func(f finding.Finding) bool {
					family, _, _ := strings.Cut(f.Rule, "/")
					return f.Severity == finding.Note || !slices.Contains([]string{"runtime", "schema", "name", "extract"}, family)
				})
			}
		})
	}
	group.Wait()
}

func packageOf(m *mutant) map[string]string {
	sdk := `"@modelcontextprotocol/sdk": "1.32.3"`
	if strings.Contains(m.Server, ".v2.") {
		sdk = `"@modelcontextprotocol/server": "2.6.0", "@modelcontextprotocol/node": "2.1.2"`
	}
	entry := "index" + filepath.Ext(m.Server)
	return map[string]string{
		"package.json": `{"name": "mutant", "version": "1.0.0", "type": "module", "bin": "index.js", "dependencies": {"zod": "4.6.7", ` + sdk + `}}`,
		entry:          m.source,
	}
}
