package pack

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Bin is a command that installing the package creates.
type Bin struct {
	File string
	Span source.Span
}

// Bins returns the commands of a package.json, with their paths cleaned as npm cleans them.
func Bins(packageJSON *jsontree.Value) []Bin {
	field := packageJSON.Get("bin")
	values := append([]*jsontree.Value{field}, field.Elements()...)
	for _, member := range field.Entries() {
		values = append(values, member.Value)
	}
	var bins []Bin
	for _, value := range values {
		if file := path.Join("/", strings.ReplaceAll(value.Str(), `\`, "/"))[1:]; file != "" {
			bins = append(bins, Bin{File: file, Span: value.Span})
		}
	}
	return bins
}

// rootRules is what package.json says about packing.
type rootRules struct {
	listed []pattern // nil without a "files" list
	strict []pattern // these have the last word
	named  []string  // the single files that "files" names
}

func readRootRules(fsys *files.FS, packageJSON *jsontree.Value, packer string) rootRules {
	var rules rootRules
	list := packageJSON.Member("files")
	if list.Value.Type() == jsontree.Array {
		rules.listed = appendPattern(nil, "*", list.KeySpan)
	}
	for _, item := range list.Value.Elements() {
		switch {
		case item.Kind != jsontree.String:
		case packer == NPM11:
			rules.addIgnoreLine(fsys, item)
		default:
			rules.addGlob(fsys, item)
		}
	}
	slices.Reverse(rules.strict)
	rules.strict = append(rules.strict, parsePatterns(
		"/.git", "!/package.json", "!/{readme,copying,license,licence}{,.*[^~$]}",
		"/node_modules", ".npmrc", "/{package-lock.json,yarn.lock,pnpm-lock.yaml,bun.lockb}")...)
	if packer == NPM12 {
		rules.strict = append(rules.strict, parsePatterns("/{npm-shrinkwrap.json,bun.lock,.npm-extension.mjs,.npm-extension.cjs}")...)
	}
	// npm does not clean these two, so a main of "./index.js" is not forced in.
	for _, key := range []string{"browser", "main"} {
		if file := packageJSON.Get(key).Str(); file != "" {
			rules.strict = append(rules.strict, parsePatterns("!/"+file)...)
		}
	}
	for _, bin := range Bins(packageJSON) {
		rules.strict = append(rules.strict, parsePatterns("!/"+bin.File)...)
	}
	return rules
}

// addIgnoreLine reads an entry of "files" as npm 11 does.
func (r *rootRules) addIgnoreLine(fsys *files.FS, item *jsontree.Value) {
	text := item.Text
	if strings.HasPrefix(text, "./") {
		text = text[1:]
	}
	if strings.HasSuffix(text, "/*") {
		text += "*"
	}
	name := path.Join(".", strings.TrimLeft(text, "!"))
	resolved, err := fsys.Resolve(name)
	switch {
	case err == nil && resolved != name: // npm packs no links
	case fsys.IsFile(name) && !strings.HasSuffix(text, "/"):
		r.strict = appendPattern(r.strict, "!"+text, item.Span)
		r.named = append(r.named, strings.TrimPrefix(text, "/"))
	case fsys.IsDir(name), isUnbuilt(fsys, name):
		r.listed = appendPattern(r.listed, "!"+text, item.Span)
		r.listed = appendPattern(r.listed, "!"+text+"/**", item.Span)
	default:
		r.listed = appendPattern(r.listed, "!"+text, item.Span)
	}
}

// addGlob reads an entry of "files" as npm 12 does. That expands the glob on disk; keeping it as a
// pattern gives the same list, and covers the files that a build has yet to write.
func (r *rootRules) addGlob(fsys *files.FS, item *jsontree.Value) {
	sign := "!/"
	if strings.HasPrefix(item.Text, "!") {
		sign = "/"
	}
	name := strings.TrimSuffix(path.Join(".", strings.TrimLeft(item.Text, "!")), "/**")
	_, err := fsys.Stat(name)
	if isMiscased := err != nil && !isGlob(name) && !isUnbuilt(fsys, name); name == "." || isMiscased {
		return
	}
	r.listed = appendPattern(r.listed, sign+name, item.Span)
	r.listed = appendPattern(r.listed, sign+name+"/**", item.Span)
}

func isGlob(name string) bool { return strings.ContainsAny(name, `*?[({\`) }

// isUnbuilt reports whether a name is no pattern and matches nothing yet, so that it may be a folder
// that a build will create.
func isUnbuilt(fsys *files.FS, name string) bool {
	siblings, _ := fsys.List(path.Dir(name))
	return !isGlob(name) &&
		!slices.ContainsFunc(siblings, func(entry fs.DirEntry) bool { return strings.EqualFold(entry.Name(), path.Base(name)) })
}

// Bundles reports whether npm packs a dependency along with the package.
func Bundles(packageJSON *jsontree.Value, name string) bool {
	list := cmp.Or(packageJSON.Get("bundleDependencies"), packageJSON.Get("bundledDependencies"))
	return list.IsTrue() || slices.ContainsFunc(list.Elements(), func(item *jsontree.Value) bool { return item.Str() == name })
}
