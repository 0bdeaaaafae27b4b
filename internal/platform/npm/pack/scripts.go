package pack

import (
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/shell"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// A Command is the words of one program call in an npm script, and then the files that it is redirected to.
type Command []string

var (
	launchers     = []string{"npx", "pnpx", "bunx", "cross-env", "env", "shx"}
	scriptRunners = []string{"npm", "pnpm", "yarn", "bun", "run-s", "run-p", "npm-run-all"}
	builders      = []string{"tsc", "tsgo", "tsup", "tsdown", "tshy", "rollup", "rolldown", "webpack", "rspack", "swc", "babel", "pkgroll", "bunchee", "make", "gulp", "wireit"}
	interpreters  = []string{"node", "tsx", "ts-node", "sh", "bash", "zx"}
	// These never change what a compiler wrote.
	bystanders = []string{"rm", "rimraf", "mkdir", "chmod", "echo", "husky", "eslint", "vitest", "jest", "weavetab-lint"}
)

// Commands returns what a script runs, in order, with the scripts that it calls spelled out.
func Commands(scripts *jsontree.Value, name string) []Command {
	return appendCommands(nil, scripts, name, map[string]bool{})
}

func appendCommands(commands []Command, scripts *jsontree.Value, name string, seen map[string]bool) []Command {
	if seen[name] {
		return commands
	}
	seen[name] = true
	for _, call := range shell.Parse(scripts.Get(name).Str()) {
		words := call.Words
		for len(words) > 0 && (slices.Contains(launchers, words[0]) || strings.Contains(words[0], "=") || strings.HasPrefix(words[0], "-")) {
			words = words[1:]
		}
		if len(words) == 0 {
			continue
		}
		words[0] = path.Base(words[0])
		called := slices.DeleteFunc(slices.Clone(words[1:]), func(word string) bool { return scripts.Get(word) == nil })
		// "npm publish" and "bun build" are commands of their own even where a script has that name.
		if !slices.Contains(scriptRunners, words[0]) || len(called) == 0 || words[1] == "publish" || words[0] == "bun" && words[1] == "build" {
			commands = append(commands, append(words, call.Outputs...))
			continue
		}
		for _, script := range called {
			for _, prefix := range []string{"pre", "", "post"} {
				commands = appendCommands(commands, scripts, prefix+script, seen)
			}
		}
	}
	return commands
}

// mayBuild gives a script of the package's own the benefit of the doubt.
func (c Command) mayBuild() bool {
	if slices.Contains(c, "--noEmit") || slices.Contains(c, "--test") || slices.Contains(bystanders, c[0]) {
		return false
	}
	return slices.Contains(interpreters, c[0]) || path.Ext(c[0]) == ".sh" || slices.ContainsFunc(c, func(word string) bool {
		return slices.Contains(builders, word) || strings.Contains(word, "build") || strings.Contains(word, "bundle")
	})
}

// MayWriteSource reports whether a command may leave a file that the source imports.
func (c Command) MayWriteSource() bool {
	return c[0] != "tsc" && (c[0] == "echo" || !slices.Contains(bystanders, c[0]))
}

func (c Command) isLinter() bool { return slices.Contains(c, "weavetab-lint") }

// A Build is how a package is built.
type Build struct {
	// Pending is the script that builds between this lint and the packing, if there is one.
	Pending jsontree.Member
	// Compiled says that tsc alone writes the output, one file for each source file.
	Compiled bool
}

// BuildOf reads the scripts of a package.json. Where one of them runs this linter, what comes
// before that has already happened.
func BuildOf(scripts *jsontree.Value) Build {
	var build Build
	commands := Commands(scripts, "build")
	for _, name := range []string{"prepublishOnly", "prepack", "prepare"} {
		for _, command := range Commands(scripts, name) {
			if command.isLinter() {
				build.Pending = jsontree.Member{}
			} else if command.mayBuild() {
				build.Pending, commands = scripts.Member(name), append(commands, command)
			}
		}
	}
	commands = append(commands, Commands(scripts, "postbuild")...)
	commands = slices.DeleteFunc(commands, func(c Command) bool { return slices.Contains(bystanders, c[0]) })
	build.Compiled = len(commands) > 0 && !slices.ContainsFunc(commands, func(c Command) bool { return c[0] != "tsc" })
	return build
}
