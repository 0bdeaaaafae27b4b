package report

//go:generate go test -run TestManual -update

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/rules"
)

var update = flag.Bool("update", false, "write the rule manual")

func TestManual(t *testing.T) {
	const docs = "../../../docs/"
	if *update {
		if err := errors.Join(os.RemoveAll(docs+"rules"), os.Mkdir(docs+"rules", 0o777)); err != nil {
			t.Fatal(err)
		}
	}
	pages := Manual(rules.All())
	for name, want := range pages {
		if *update {
			if err := os.WriteFile(docs+name, []byte(want), 0o666); err != nil {
				t.Fatal(err)
			}
		}
		if saved, err := os.ReadFile(docs + name); err != nil || string(saved) != want {
			t.Errorf("docs/%s is out of date; run go generate ./internal/ui/report", name)
		}
	}
	if saved, _ := filepath.Glob(docs + "rules/*"); len(saved) != len(pages)-1 {
		t.Errorf("docs/rules holds %d pages for %d families", len(saved), len(pages)-1)
	}
}
