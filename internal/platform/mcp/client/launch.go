package client

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// A Launch is what a command line starts, as far as its words tell.
type Launch struct {
	// Program is the first word, past any shell that only passes the line on.
	Program string
	// Script is the file that a JavaScript runtime is given.
	Script string
	// Package is what a runner such as npx or uvx fetches, and Version what follows its name.
	Package, Version string
	Registry         Registry
	// Word is the index of the word that names the script or the package.
	Word int
}

// A Registry is where a runner fetches from.
type Registry string

// The registries.
const (
	NPM  Registry = "npm"
	PyPI Registry = "PyPI"
)

var (
	runners = map[string]Registry{
		"npx": NPM, "bunx": NPM, "pnpx": NPM, "npm exec": NPM, "npm x": NPM, "pnpm dlx": NPM, "yarn dlx": NPM, "bun x": NPM,
		"uvx": PyPI, "pipx run": PyPI,
	}
	runtimes = strings.Fields("node nodejs bun deno tsx ts-node")
	// packageOptions name the package, and valueOptions take some other value.
	packageOptions = map[Registry][]string{NPM: {"-p", "--package"}, PyPI: {"--from", "--spec"}}
	valueOptions   = strings.Fields("-r --require --import --loader --experimental-loader --preload --env-file --config --registry --cache --prefix " +
		"--userconfig --loglevel --node-options -w --workspace -p --python --with --index --index-url --extra-index-url --default-index --directory")
	packageSpec = lazy.Regexp(`^((?:@[\w.-]+/)?\w[\w.-]*(?:\[[\w,-]+\])?)(?:(?:@|==)([\w.^~<>=*|+ -]+)|([<>~]=?[\w.,<>=]+))?$`)
)

type word struct {
	text  string
	index int
}

func launchOf(values []*jsontree.Value) Launch {
	var words []word
	for i, value := range values {
		words = append(words, word{value.Str(), i})
	}
	return launchIn(words)
}

func launchIn(words []word) Launch {
	if len(words) == 0 {
		return Launch{}
	}
	first, rest := words[0], words[1:]
	// A whole line in one word, as in "sh -c". A path may have spaces of its own.
	if head, tail, isLine := strings.Cut(first.text, " "); isLine && (!strings.ContainsAny(head, `/\`) || strings.Contains(" "+tail, " -")) {
		var split []word
		for text := range strings.FieldsSeq(first.text) {
			split = append(split, word{strings.Trim(text, `"'`), first.index})
		}
		return launchIn(append(split, rest...))
	}
	name := programName(first.text)
	if len(rest) > 0 && runners[name+" "+rest[0].text] != "" {
		name, rest = name+" "+rest[0].text, rest[1:]
	}
	launch := Launch{Program: first.text, Word: first.index}
	switch {
	case name == "env", isAssignment(first.text):
		return launchIn(rest)
	case IsShell(name) && len(rest) > 1 && slices.Contains([]string{"-c", "-lc", "/c"}, strings.ToLower(rest[0].text)):
		return launchIn(rest[1:])
	case runners[name] != "":
		launch.fetch(runners[name], rest)
	case slices.Contains(runtimes, name):
		launch.run(rest)
	}
	return launch
}

func programName(program string) string {
	name := strings.ToLower(path.Base(strings.ReplaceAll(program, `\`, "/")))
	return strings.TrimSuffix(strings.TrimSuffix(name, ".exe"), ".cmd")
}

func isAssignment(text string) bool {
	name, _, found := strings.Cut(text, "=")
	return found && !strings.ContainsAny(name, `/\`)
}

// IsShell reports whether a program fills in variables itself.
func IsShell(program string) bool {
	return slices.Contains(strings.Fields("sh bash zsh dash fish cmd powershell pwsh wsl"), programName(program))
}

// operands drops the options before the first word that is none.
func operands(words []word, isWanted func(option string) bool) []word {
	for len(words) > 0 && strings.HasPrefix(words[0].text, "-") {
		option, value, isJoined := strings.Cut(words[0].text, "=")
		switch {
		case isWanted(option) && isJoined:
			return []word{{value, words[0].index}}
		case isWanted(option):
			return words[1:]
		case !isJoined && slices.Contains(valueOptions, option) && len(words) > 1:
			words = words[1:]
		}
		words = words[1:]
	}
	return words
}

func (l *Launch) fetch(registry Registry, words []word) {
	words = operands(words, func(option string) bool { return slices.Contains(packageOptions[registry], option) })
	if len(words) == 0 {
		return
	}
	l.Word = words[0].index
	spec := packageSpec().FindStringSubmatch(words[0].text)
	switch {
	case spec == nil && registry == NPM && (npm.IsPath(words[0].text) || path.IsAbs(words[0].text)):
		l.Script = words[0].text
	case spec == nil: // a URL or a repository, which may hold a credential
		l.Registry = registry
	case registry == NPM && slices.Contains(runtimes, spec[1]):
		l.run(words[1:])
	default:
		l.Registry, l.Package, l.Version = registry, spec[1], spec[2]+spec[3]
	}
}

func (l *Launch) run(words []word) {
	none := func(string) bool { return false }
	words = operands(words, none)
	if len(words) > 0 && words[0].text == "run" {
		words = operands(words[1:], none)
	}
	if len(words) == 0 {
		return
	}
	switch text := words[0].text; {
	case strings.HasPrefix(text, "npm:"):
		l.fetch(NPM, []word{{strings.TrimPrefix(text, "npm:"), words[0].index}})
	case !strings.Contains(text, "://") && !strings.ContainsAny(text, `;"'`) && (role.IsScript(text) || strings.ContainsAny(text, `/\`)):
		l.Script, l.Word = text, words[0].index
	}
}

// Spec returns the package with its version, or "".
func (l Launch) Spec() string {
	if l.Version == "" {
		return l.Package
	}
	return l.Package + "@" + l.Version
}

// IsPinned reports whether the package's version is one release.
func (l Launch) IsPinned() bool {
	if l.Registry == PyPI {
		return l.Version != "" && strings.ContainsAny(l.Version[:1], "0123456789") && !strings.Contains(l.Version, "*")
	}
	return npm.IsVersion(npm.Clean(l.Version))
}

// IsPackageManager reports whether a program, though a script itself, only starts some other.
func IsPackageManager(program string) bool {
	name := programName(program)
	return runners[name] != "" || slices.Contains(runtimes, name) || slices.Contains([]string{"npm", "pnpm", "yarn", "corepack"}, name)
}
