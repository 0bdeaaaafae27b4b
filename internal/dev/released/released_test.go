package released

import (
	"encoding/json"
	"maps"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"golang.org/x/tools/txtar"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/baseline"
)

// packages returns the files of each package, by its folder.
func packages(t *testing.T) map[string]map[string]string {
	own := map[string]map[string]string{}
	for _, name := range []string{"testdata/rules.txtar", "testdata/projects.txtar"} {
		archive, err := txtar.ParseFile(name)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			parts := strings.SplitN(file.Name, "/", 3)
			folder := path.Join(parts[:2]...)
			if own[folder] == nil {
				own[folder] = map[string]string{}
			}
			own[folder][parts[2]] = string(file.Data)
		}
	}
	whole := map[string]map[string]string{}
	for folder, changes := range own {
		whole[folder] = map[string]string{}
		maps.Copy(whole[folder], own[path.Join(path.Dir(folder), "clean")])
		maps.Copy(whole[folder], changes)
		maps.DeleteFunc(whole[folder], func(_, text string) bool { return text == "" })
	}
	return whole
}

func findings(t *testing.T, contents map[string]string, options analyzers.Options) []finding.Finding {
	result, err := lint.Package(files.InMemory(contents), options)
	if err != nil {
		t.Fatal(err)
	}
	return result.Findings
}

// unnamed are the tools that share a sink or a guard with an earlier one. The first release reported only
// the earliest, so nothing that was written for it accepts these.
var unnamed = []string{"git_show", "git_blame", "report_read", "doc_read", "run_get", "badge_get", "file_size", "file_head"}

// countUnnamed counts those that a finding is about.
func countUnnamed(f finding.Finding) int {
	return len(slices.DeleteFunc(finding.Quoted(f.Message), func(name string) bool { return !slices.Contains(unnamed, name) }))
}

// A rule may be added, and a finding may go. But one that was accepted must not come back as new,
// as it does when it is moved to another line, or its message quotes other values.
func TestABaselineStillHidesWhatItHid(t *testing.T) {
	const name = "testdata/baseline.json"
	accepted, err := baseline.Read(name)
	if err != nil {
		t.Fatal(err)
	}
	var saved struct {
		Findings []struct {
			File, Rule string
			Count      int
		}
	}
	if data, err := os.ReadFile(name); err != nil || json.Unmarshal(data, &saved) != nil {
		t.Fatal("the baseline cannot be read as plain JSON: ", err)
	}
	recorded, total := map[[2]string]bool{}, 0
	for _, entry := range saved.Findings {
		recorded[[2]string{path.Join(strings.Split(entry.File, "/")[:2]...), entry.Rule}] = true
		total += entry.Count
	}

	hidden := 0
	for folder, contents := range packages(t) {
		all := findings(t, contents, analyzers.Options{})
		inFolder := func(file string) string { return path.Join(folder, file) }
		fresh := accepted.New(all, inFolder)
		hidden += len(all) - len(fresh)
		fresh = slices.DeleteFunc(fresh, func(f finding.Finding) bool {
			var each []finding.Finding
			for _, share := range f.Shares {
				each = append(each, finding.Finding{Rule: f.Rule, Location: f.Location, Shares: []finding.Share{share}})
			}
			return countUnnamed(f) > 0 && len(accepted.New(each, inFolder)) == countUnnamed(f)
		})
		if back := slices.DeleteFunc(fresh, func(f finding.Finding) bool { return !recorded[[2]string{folder, f.Rule}] }); len(back) > 0 {
			t.Errorf("in %s, these count as new:\n%s", folder, linttest.Describe(back))
		}
	}
	if hidden < total*9/10 {
		t.Errorf("only %d of the %d recorded findings are still found", hidden, total)
	}
}

func TestCommentsAndConfigurationStillHideWhatTheyHid(t *testing.T) {
	all := packages(t)
	for folder, hidden := range map[string][]string{
		"accepted/comments": {"security/command-injection", "path/traversal", "security/request-forgery", "runtime/stdout"},
		"accepted/page":     {"webmcp/autosubmit"},
		"accepted/config": {
			"version/node-floor", "version/mismatch", "drift/wording", "security/command-injection", "manifest/unknown-key",
			"permission/unused-registration",
		},
	} {
		without, with := findings(t, all[folder], analyzers.Options{NoConfig: true}), findings(t, all[folder], analyzers.Options{})
		with = slices.DeleteFunc(with, func(f finding.Finding) bool { return countUnnamed(f) > 0 && countUnnamed(f) == len(f.Shares) })
		for _, id := range hidden {
			if len(linttest.Only(without, id)) == 0 {
				t.Errorf("%s has no %s to hide", folder, id)
			}
		}
		for _, id := range append(hidden, "manifest/lint-config", "manifest/invalid-suppression", "manifest/idle-suppression") {
			if shown := linttest.Only(with, id); len(shown) > 0 {
				t.Errorf("%s:\n%s", folder, linttest.Describe(shown))
			}
		}
	}
}
