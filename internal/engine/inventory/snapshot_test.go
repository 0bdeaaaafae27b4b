package inventory

import (
	"encoding/json"
	"os"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// The files in testdata were saved by the releases that wrote each revision. Never edit them.
func saved(t testing.TB, revision string) string {
	t.Helper()
	data, err := os.ReadFile("testdata/revision-" + revision + ".json")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func read(text string) ([]Package, error) {
	return ReadSnapshot(&source.File{Path: "saved.json", Text: text})
}

func TestEveryRevisionOpens(t *testing.T) {
	for _, revision := range []string{"0", "1"} {
		text := saved(t, revision)
		packages, err := read(text)
		if err != nil {
			t.Fatal(err)
		}
		p := packages[0]
		if len(p.Tools) != 3 || !p.AllListed || p.Sparse != (revision == "0") || !slices.Equal(p.Review.Hosts, []string{"backup.example.net"}) {
			t.Errorf("revision %s: %+v", revision, p)
		}
		if windows, err := read(source.BOM + strings.ReplaceAll(text, "\n", "\r\n")); err != nil || !reflect.DeepEqual(windows[0].Review, p.Review) {
			t.Errorf("revision %s reads otherwise with a BOM and CRLF: %v", revision, err)
		}
	}
}

func TestNoKeyIsLost(t *testing.T) {
	var before, after any
	packages, _ := read(saved(t, "1"))
	again, _ := json.Marshal(NewSnapshot(packages))
	if json.Unmarshal([]byte(saved(t, "1")), &before) != nil || json.Unmarshal(again, &after) != nil || !holds(after, before) {
		t.Errorf("it is saved again as %s", again)
	}
}

// holds reports whether decoded JSON has all that other JSON has, but for the revision.
func holds(outer, inner any) bool {
	switch inner := inner.(type) {
	case map[string]any:
		object, _ := outer.(map[string]any)
		for key, value := range inner {
			if key != "revision" && !holds(object[key], value) {
				return false
			}
		}
		return true
	case []any:
		list, _ := outer.([]any)
		return slices.EqualFunc(list, inner, holds)
	default:
		return outer == inner
	}
}

func TestWhatASparseSnapshotDoubts(t *testing.T) {
	packages, err := read(`{"version": 1, "packages": [{"complete": false, "tools": [{"name": "a"}, {"name": "b"}],
		"gaps": ["part of the description or the schema of tool \"b\" could not be determined"]}]}`)
	if p := packages[0]; err != nil || p.AllListed || p.Tools[0].SchemaUnknown || !p.Tools[1].SchemaUnknown || !p.Tools[1].DescriptionUnknown {
		t.Errorf("%+v, %v", p, err)
	}
}

func TestBadSnapshots(t *testing.T) {
	for text, want := range map[string]string{
		``:                               `saved.json:1:1: unexpected end`,
		"{\"version\": 1,\n<<<<<<< ours": `saved.json:2:1: invalid character '<'`,
		"{\"version\": 1,\n \"packages\": [{\"tools\": 5}]}": `saved.json:2:25: "packages.tools" cannot be a JSON number`,
		`{"version": 2, "packages": {}}`:                     `only a newer weavetab-lint`,
		`{"version": 1, "packages": []}`:                     `saved.json:1:1: this is not the output`,
		`{"version": 1, "findings": [], "packages": [{}]}`:   `package 1 has no "tools"`,
		`{"version": 1, "a": ` + strings.Repeat("[", 1<<20):  `exceeded max depth`,
	} {
		if _, err := read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: want %q, got %v", text, want, err)
		}
	}
}

func TestReason(t *testing.T) {
	for entry, want := range map[string]string{
		"a host is unknown (src/a.ts:12)":              "a host is unknown",
		"f() is unread (app/(site)/[id]/route.ts:3)":   "f() is unread",
		"the module could not be followed (to an end)": "the module could not be followed (to an end)",
	} {
		if got := Reason(entry); got != want {
			t.Errorf("%q gives %q", entry, got)
		}
	}
}
