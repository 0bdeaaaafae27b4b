package host

import (
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
)

func TestAdmitted(t *testing.T) {
	for _, test := range []struct{ sdk, engine, want string }{
		{"", "", "2.5.0 to 2.6.4"},
		{"^2.6.2", "", "2.6.2 to 2.6.4"},
		{"~2.5.1", "", "2.5.1 and 2.5.2"},
		{"^2.6.4-beta.1", "^2.6.4", "2.6.4"},
		{"2.5.0-beta.2", "", "2.5.0"},
		{">=2.5.0", ">=2.6.0", "2.6.0 to 2.6.4"},
		{">=2.6.2 <2.6.4", "", "2.6.2 and 2.6.3"},
		{">2.6.2", "", "2.6.3 and 2.6.4"},
		{"2.5.0 || 2.6.0 || 2.6.4", "", "2.5.0, 2.6.0 and 2.6.4"},
		{"^2.6.2", "~2.5.0", "2.6.2 to 2.6.4"},
		{"^1.0.0", "^2.6.3", "2.6.3 and 2.6.4"},
		{"workspace:*", "2.6.x", "2.6.0 to 2.6.4"},
		{"^3.0.0", "", "2.6.4"},
	} {
		if got := Admitted(test.sdk, test.engine).String(); got != test.want {
			t.Errorf("Admitted(%q, %q) = %s, want %s", test.sdk, test.engine, got, test.want)
		}
	}
}

func TestAnyRangeAdmitsSomething(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		text := rapid.StringMatching(`([\^~<>=]{0,2}[0-3x*](\.[4-7x]){0,2}(-beta\.1)?( | \|\| | - )?){0,3}`).Draw(t, "range")
		if len(Admitted(text)) == 0 {
			t.Fatal("nothing is admitted")
		}
	})
}

func TestVerdict(t *testing.T) {
	admitted := Admitted("^2.6.2")
	for _, test := range []struct {
		holds                  func(*Host) bool
		severity               finding.Severity
		subject, on, orRequire string
	}{
		{func(*Host) bool { return true }, finding.Error, "the host", "", ""},
		{func(h *Host) bool { return h.KeepsBuiltIns }, finding.Error, "Weavetab 2.6.4", " on Weavetab 2.6.4", ""},
		{func(h *Host) bool { return h.ReadsAgentsMd }, finding.Warning, "Weavetab 2.6.2", " on Weavetab 2.6.2", ", or require @weavetab/sdk ^2.6.3"},
	} {
		v := admitted.Where(test.holds)
		if v.Severity() != test.severity || v.Subject() != test.subject || v.On() != test.on || v.OrRequire() != test.orRequire {
			t.Errorf("got %s %q %q %q, want %+v", v.Severity(), v.Subject(), v.On(), v.OrRequire(), test)
		}
	}
	if admitted.Where(func(*Host) bool { return false }).Holds() {
		t.Error("a fault that shows nowhere holds")
	}
}

func TestTablesAreSorted(t *testing.T) {
	if !slices.IsSortedFunc(all, func(a, b *Host) int { return npm.Compare(a.Version, b.Version) }) {
		t.Error("releases must be oldest first")
	}
	if !slices.IsSortedFunc(BuiltIns, func(a, b BuiltIn) int { return strings.Compare(a.Name, b.Name) }) {
		t.Error("built-ins must be sorted by name")
	}
}

func TestBuiltInCounts(t *testing.T) {
	for version, want := range map[string]int{"2.6.2": 41, "2.6.4": 40} {
		if got := len(Find(version).BuiltInNames()); got != want {
			t.Errorf("%s has %d built-ins, want %d", version, got, want)
		}
	}
}
