package repository

import (
	"encoding/json"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// A lockFile may have megabytes, of which a lint wants two or three versions. So each format's reader
// finds the entry in the text, and parses only that.
type lockFile struct {
	files *files.FS
	dir   string
	text  string
	read  lockReader
}

// A lockQuery asks which version of a dependency one package gets.
type lockQuery struct {
	name, wanted string
	member       string // the package's folder, from that of the lock file
	memberName   string
}

type lockReader func(lockQuery) string

var lockFormats = []struct {
	name string
	open func(text string) lockReader
}{
	{"pnpm-lock.yaml", pnpmLock}, {"bun.lock", bunLock}, {"yarn.lock", yarnLock},
	{"npm-shrinkwrap.json", npmLock}, {"package-lock.json", npmLock}, {"deno.lock", denoLock},
}

func (r *Repository) findLockFile() *lockFile {
	for dir := range r.files.Ancestors(".") {
		// The lock file of a package above says nothing of one that is not its member.
		if dir != "." && !slices.ContainsFunc(r.workspaces(), func(w *workspace) bool { return w.dir == dir }) {
			continue
		}
		for _, format := range lockFormats {
			if file, err := r.files.Read(path.Join(dir, format.name)); err == nil {
				text := strings.ReplaceAll(file.Text, "\r\n", "\n")
				return &lockFile{files: r.files, dir: dir, text: text, read: format.open(text)}
			}
		}
	}
	return nil
}

func (l *lockFile) version(name, wanted string, of *Package) string {
	if l == nil || !strings.Contains(l.text, name) {
		return ""
	}
	member := "."
	for dir := range l.files.Ancestors(of.Dir) {
		info, err := l.files.Stat(dir)
		if dir == l.dir || err != nil {
			break
		}
		member = path.Join(info.Name(), member)
	}
	if version := l.read(lockQuery{name: name, wanted: wanted, member: member, memberName: of.Name()}); npm.IsVersion(version) {
		return version
	}
	return ""
}

// decodeMember decodes the value of the first JSON member with that key, at any depth.
func decodeMember(text, key string, into any) bool {
	_, rest, found := strings.Cut(text, `"`+key+`":`)
	return found && json.NewDecoder(strings.NewReader(rest)).Decode(into) == nil
}

// npmLock reads "packages/a/node_modules/zod": {"version": "3.25.76"}, and version 1's tree of dependencies.
func npmLock(text string) lockReader {
	type locked struct{ Version string }
	var format int
	decodeMember(text, "lockfileVersion", &format)
	if format == 1 {
		var dependencies map[string]locked
		decodeMember(text, "dependencies", &dependencies)
		return func(q lockQuery) string { return dependencies[q.name].Version }
	}
	return func(q lockQuery) string {
		var entry locked
		for dir := q.member; !decodeMember(text, path.Join(dir, "node_modules", q.name), &entry) && dir != path.Dir(dir); {
			dir = path.Dir(dir)
		}
		return entry.Version
	}
}

// bunLock reads "zod": ["zod@3.25.76", ...], whose key is "member/zod" for a version that is not hoisted.
func bunLock(text string) lockReader {
	return func(q lockQuery) string {
		for _, key := range []string{q.memberName + "/" + q.name, q.name} {
			if _, rest, found := strings.Cut(text, `"`+key+`": ["`+q.name+"@"); found {
				version, _, _ := strings.Cut(rest, `"`)
				return version
			}
		}
		return ""
	}
}

// yarnLock reads a heading such as `zod@^3.24.0, zod@^3.25.0:` or `"zod@npm:^3.25.0":`, and the version below it.
// Yarn's catalogs are in .yarnrc.yml, beside its tokens, which a lint may not read. So a reference to one gets
// the version that is locked, if there is only one.
func yarnLock(text string) lockReader {
	plain := strings.NewReplacer(`"`, "", "@npm:", "@")
	return func(q lockQuery) string {
		var descriptors, versions []string // of the current entry; of all entries with the name
		for line := range strings.Lines(text) {
			if line[0] != ' ' {
				descriptors = strings.Split(plain.Replace(strings.TrimRight(line, ":\n")), ", ")
			} else if version, ok := strings.CutPrefix(line, "  version"); ok && len(descriptors) > 0 && strings.HasPrefix(descriptors[0], q.name+"@") {
				versions = append(versions, strings.Trim(version, ": \"\n"))
				if slices.Contains(descriptors, q.name+"@"+q.wanted) {
					return versions[len(versions)-1]
				}
			}
		}
		if len(versions) == 1 && strings.HasPrefix(q.wanted, "catalog:") {
			return versions[0]
		}
		return ""
	}
}

// pnpmLock reads one of the "importers", which come before the far longer list of packages.
func pnpmLock(text string) lockReader {
	type importer struct {
		Dependencies map[string]any
		Dev          map[string]any `yaml:"devDependencies"`
		Optional     map[string]any `yaml:"optionalDependencies"`
	}
	// A first document may lock the package manager itself.
	head, _, _ := strings.Cut(text[max(0, strings.LastIndex(text, "lockfileVersion:")):], "\npackages:")
	return func(q lockQuery) string {
		var member importer
		_ = yaml.Unmarshal([]byte(pnpmImporter(head, q.member)), &member) // what does not decode locks nothing
		for _, section := range []map[string]any{member.Dependencies, member.Dev, member.Optional} {
			entry := section[q.name]
			if fields, ok := entry.(map[string]any); ok { // since version 6
				entry = fields["version"]
			}
			if version, ok := entry.(string); ok {
				return withoutPeers(version)
			}
		}
		return ""
	}
}

// pnpmImporter returns the lines below a member's heading, so that no member of a monorepo parses those of all.
func pnpmImporter(head, member string) string {
	_, importers, isListed := strings.Cut(head, "\nimporters:")
	if !isListed && member == "." { // before version 9, outside a workspace
		return head
	}
	var section strings.Builder
	isInside := false
	for line := range strings.Lines(importers) {
		if strings.TrimSpace(line) != "" && !strings.HasPrefix(line, "   ") {
			isInside = strings.Trim(line, " '\":\n") == member
		} else if isInside {
			section.WriteString(line)
		}
	}
	return section.String()
}

// denoLock reads "npm:zod@^3.25.0": "3.25.76". Deno respells ranges, so they are matched by what they admit.
func denoLock(text string) lockReader {
	var specifiers map[string]string
	decodeMember(text, "specifiers", &specifiers)
	return func(q lockQuery) (newest string) {
		for specifier, version := range specifiers {
			if resolved, ok := parsePublished(version); ok { // version 3 repeats the name
				version = resolved.versions
			}
			p, _ := parsePublished(specifier)
			version = withoutPeers(version)
			if p.name == q.name && admits(q.wanted, version) && npm.Compare(version, newest) > 0 {
				newest = version
			}
		}
		return newest
	}
}

// withoutPeers cuts "1.25.1(zod@4.2.1)" and "1.25.1_zod@4.2.1" to the version.
func withoutPeers(version string) string {
	if i := strings.IndexAny(version, "(_"); i >= 0 {
		return version[:i]
	}
	return version
}
