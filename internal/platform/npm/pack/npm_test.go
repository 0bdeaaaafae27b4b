package pack_test

import (
	"encoding/json"
	"flag"
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

var record = flag.Bool("record", false, "record in testdata what the npm on the PATH packs")

// generated is how many packages are compared with each record.
const generated = 300

// A sample is the fields of a package.json, and the ignore files to put in a copy of tree.
type sample struct {
	Fields  map[string]any
	Ignores map[string]string
}

var tree = strings.Fields(`
	index.js weavetab.json tsconfig.json README.md readme.md~ LICENSE CHANGELOG.md .env .npmrc a.orig
	package-lock.json npm-shrinkwrap.json bun.lock dist/index.js dist/index.js.map dist/index.test.js dist/Ünï.js dist/.env
	dist/lib/a.js dist/lib/README.md dist/lib/dist/b.js dist/lib/.DS_Store src/index.ts src/lib/a.ts
	src/node_modules/x.js node_modules/x/index.js bin/cli.js build/config.gypi docs/.git/HEAD docs/a[1].md`)

var patterns = strings.Fields(`
	dist dist/ /dist ./dist DIST dist/* dist/** dist/**/* dist/**/*.js dist/*.js dist/lib dist/lib/ dist/index.js
	./dist/index.js dist/lib/a.js lib lib/ /lib lib/a.js **/lib **/lib/** **/*.js *.js *.json *.map .env .* * ** */
	index.js /index.js a.js src src/**/a.* bin README.md weavetab.json node_modules .npmrc package-lock.json
	*.{js,ts} {dist,src}/lib dist/**/!(*.test).js *.@(js|md) +(a|b).js ?(index).js [a-c].js [!a].js ?.js
	docs docs/a\[1\].md ünï.js missing missing/file . #dist`)

var samples = rapid.Custom(func(t *rapid.T) sample {
	pattern := rapid.Custom(func(t *rapid.T) string {
		return rapid.SampledFrom([]string{"", "", "!"}).Draw(t, "sign") + patterns[rapid.Uint32().Draw(t, "pattern")*31%uint32(len(patterns))]
	})
	s := sample{Fields: map[string]any{}, Ignores: map[string]string{}}
	if rapid.Bool().Draw(t, "listed") {
		s.Fields["files"] = rapid.SliceOfN(pattern, 0, 5).Draw(t, "files")
	}
	entry := rapid.SampledFrom([]string{"", "dist/index.js", "./dist/index.js", "dist/lib/a.js", "bin/cli.js", "dist"})
	s.Fields["main"], s.Fields["bin"] = entry.Draw(t, "main"), entry.Draw(t, "bin")
	for range rapid.IntRange(0, 4).Draw(t, "ignore files") {
		name := path.Join(rapid.SampledFrom([]string{".", ".", "dist", "dist/lib", "src"}).Draw(t, "folder"),
			rapid.SampledFrom([]string{".npmignore", ".gitignore"}).Draw(t, "name"))
		s.Ignores[name] = strings.Join(rapid.SliceOfN(pattern, 0, 5).Draw(t, "lines"), rapid.SampledFrom([]string{"\n", " \r\n"}).Draw(t, "break"))
	}
	return s
})

func (s sample) contents(name string) map[string]string {
	s.Fields["name"], s.Fields["version"] = name, "1.0.0"
	packageJSON, _ := json.Marshal(s.Fields)
	contents := map[string]string{"package.json": string(packageJSON)}
	maps.Copy(contents, s.Ignores)
	for _, name := range tree {
		contents[name] = ""
	}
	return contents
}

func (s sample) write(t *testing.T, dir string) {
	t.Helper()
	for name, text := range s.contents(filepath.Base(dir)) {
		name = filepath.Join(dir, name)
		if err := os.MkdirAll(filepath.Dir(name), 0o750); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(name, []byte(text), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	// Where links cannot be made, there is simply no link to leave out.
	_ = os.Symlink("index.js", filepath.Join(dir, "dist", "link.js"))
}

func TestAgreesWithNPM(t *testing.T) {
	all := []sample{
		{Fields: map[string]any{}},
		{Fields: map[string]any{"files": []string{"dist", "weavetab.json"}}, Ignores: map[string]string{".npmignore": "dist\n*.json"}},
		{Fields: map[string]any{"files": []string{"dist", "!dist/**/*.map"}}, Ignores: map[string]string{"dist/.gitignore": "lib"}},
		{Fields: map[string]any{"main": "dist/index.js"}, Ignores: map[string]string{".gitignore": "\uFEFFdist/\r\n.env\r\n"}},
		{Fields: map[string]any{"bin": map[string]string{"a": "./bin/cli.js"}}, Ignores: map[string]string{".gitignore": ".env", ".npmignore": "bin"}},
	}
	for seed := range generated {
		all = append(all, samples.Example(seed))
	}
	if *record {
		recordPacking(t, all)
	}
	for _, packer := range []string{pack.NPM11, pack.NPM12} {
		data, err := os.ReadFile(recordOf(packer))
		lines := strings.Fields(string(data))
		if err != nil || len(lines) != len(all) {
			t.Errorf("%s has no record of these packages: %v", packer, err)
			continue
		}
		for i, s := range all {
			var want []string
			for j, name := range slices.Sorted(maps.Keys(s.contents("p"))) {
				if lines[i][j] == '1' {
					want = append(want, name)
				}
			}
			s.compare(t, files.InMemory(s.contents("p")), packer, want)
		}
	}
}

// recordOf names a file with a line for each package, and a digit for each of its files in order of name.
func recordOf(packer string) string {
	return "testdata/" + strings.ReplaceAll(packer, " ", "") + ".txt"
}

func recordPacking(t *testing.T, all []sample) {
	t.Helper()
	root := t.TempDir()
	var dirs []string
	for i, s := range all {
		dirs = append(dirs, filepath.Join(root, fmt.Sprint("p", i)))
		s.write(t, dirs[i])
	}
	packer, lists := npmPack(t, root, dirs...) // one run packs them all, since npm's start-up is most of the cost
	var table []byte
	for i, s := range all {
		for _, name := range slices.Sorted(maps.Keys(s.contents("p"))) {
			table = append(table, map[bool]byte{true: '1', false: '0'}[slices.Contains(lists[filepath.Base(dirs[i])], name)])
		}
		table = append(table, '\n')
	}
	if err := os.WriteFile(recordOf(packer), table, 0o644); err != nil {
		t.Fatal(err)
	}
}

func TestAgreesWithNPMInAWorkspace(t *testing.T) {
	root := t.TempDir()
	sample{
		Fields:  map[string]any{"workspaces": []string{"./packages/*"}},
		Ignores: map[string]string{".gitignore": "dist\n/bin", "packages/.npmignore": ".env"},
	}.write(t, root)
	member, dir := sample{Fields: map[string]any{}}, filepath.Join(root, "packages", "member")
	member.write(t, dir)
	packer, lists := npmPack(t, dir)
	if slices.Contains(lists["member"], "dist/index.js") {
		t.Error("npm no longer reads the ignore files of the workspace")
	}
	fsys, err := files.OnDisk(dir, nil)
	if err != nil {
		t.Fatal(err)
	}
	member.compare(t, fsys, packer, lists["member"])
}

// npmPack returns the files of each package by its name, or of the one in dir when none is given.
func npmPack(t *testing.T, dir string, packages ...string) (packer string, lists map[string][]string) {
	t.Helper()
	if _, err := exec.LookPath("npm"); err != nil {
		t.Skip("npm is not installed")
	}
	flags := []string{"pack", "--dry-run", "--json", "--offline", "--ignore-scripts", "--no-update-notifier", "--cache", t.TempDir()}
	npm := exec.CommandContext(t.Context(), "npm", append(flags, packages...)...)
	npm.Dir = dir
	output, err := npm.Output()
	type tarball struct {
		Name  string
		Files []struct{ Path string }
	}
	var tarballs []tarball
	var byName map[string]tarball // npm 12 prints an object
	switch {
	case err == nil && json.Unmarshal(output, &tarballs) == nil:
		packer = pack.NPM11
	case err == nil && json.Unmarshal(output, &byName) == nil:
		packer, tarballs = pack.NPM12, slices.Collect(maps.Values(byName))
	default:
		t.Fatalf("npm pack: %v\n%.2000s", err, output)
	}
	lists = map[string][]string{}
	for _, tarball := range tarballs {
		for _, file := range tarball.Files {
			lists[tarball.Name] = append(lists[tarball.Name], file.Path)
		}
	}
	return packer, lists
}

func (s sample) compare(t *testing.T, fsys *files.FS, packer string, want []string) {
	t.Helper()
	file, err := fsys.Read("package.json")
	if err != nil {
		t.Fatal(err)
	}
	got := pack.Under(fsys, manifest.Parse(file).Root, packer).Files()
	without := func(a, b []string) []string {
		return slices.DeleteFunc(slices.Clone(a), func(name string) bool {
			// npm 12 takes each name that a glob finds for a glob again, and so loses one with brackets.
			return slices.Contains(b, name) || packer == pack.NPM12 && strings.Contains(name, "[")
		})
	}
	if extra, missing := without(got, want), without(want, got); len(extra)+len(missing) > 0 {
		t.Errorf("%q %q\nonly we pack %q\nonly %s packs %q", s.Fields, s.Ignores, extra, packer, missing)
	}
}
