package report

//go:generate go test -run TestManual -update

import (
	"flag"
	"os"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/rules"
)

var update = flag.Bool("update", false, "write docs/rules.md")

func TestManual(t *testing.T) {
	const name = "../../../docs/rules.md"
	want := Manual(rules.All())
	if *update {
		if err := os.WriteFile(name, []byte(want), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	if saved, err := os.ReadFile(name); err != nil || string(saved) != want {
		t.Error("docs/rules.md is out of date; run go generate ./internal/ui/report")
	}
}
