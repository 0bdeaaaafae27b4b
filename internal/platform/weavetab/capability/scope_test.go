package capability

import (
	"net/url"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

func text(constant string) behavior.Shape {
	return behavior.Shape{Kind: behavior.Text, Pieces: []behavior.Piece{{Constant: constant}}}
}

func within(scope Scope, category, entry string) bool {
	return newList(category, []string{entry}).covers(scope)
}

func TestRequestedAgreesWithNetURL(t *testing.T) {
	addresses := rapid.StringMatching(`(https?|wss?)://([a-z]{1,4}(:[a-z]{1,3})?@)?[a-zA-Z]{1,5}(\.[a-z]{1,4}){0,3}(:[0-9]{1,4})?([/?#][a-z/@:.]{0,12})?`)
	seeded.Check(t, func(r *rapid.T) {
		address := addresses.Draw(r, "address")
		parsed, err := url.Parse(address)
		if err != nil {
			r.Fatal(err)
		}
		scope := requested(text(address))
		if want := strings.ToLower(parsed.Hostname()); scope != hostName(want) || !within(scope, "network", want) || !within(scope, "network", "*."+want) || within(scope, "network", "x"+want) || within(scope, "network", "x."+want) {
			r.Fatalf("got %v, want exactly %s", scope, want)
		}
	})
}

func TestPlaceIsWithinItsEntryAndNoSibling(t *testing.T) {
	paths := rapid.StringMatching(`(~|\.|/srv|C:)(/[a-z]{1,3}){2,4}`)
	seeded.Check(t, func(r *rapid.T) {
		at, _ := newPlace(paths.Draw(r, "path"), rapid.Bool().Draw(r, "open"))
		entry := at.Entry()
		if !within(at, "filesystem", entry) || !within(at, "filesystem", entry+"/**") || !within(at, "filesystem", Any) || within(at, "filesystem", entry+"-old") {
			r.Fatalf("%+v against %q", at, entry)
		}
	})
}

func TestEverything(t *testing.T) {
	for entry, want := range map[string]bool{"*": true, "**/*": true, "/": true, "~": true, "$HOME/**": true, "~/notes": false, "~/*.md": false, "*.log": false, ".": false} {
		if isEverywhere(entry) != want {
			t.Errorf("isEverywhere(%q) is not %t", entry, want)
		}
	}
	for entry, want := range map[string]bool{"*": true, "*.*": true, "https://*/*": true, "*.com": true, "*.example.com": false, "localhost:*": false} {
		if isEveryHost(entry) != want {
			t.Errorf("isEveryHost(%q) is not %t", entry, want)
		}
	}
}
