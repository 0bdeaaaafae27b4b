package bundler

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

var (
	commandLineTools = []string{"tsup", "tsup-node", "tsdown", "esbuild", "rolldown", "rollup", "ncc"}
	// flagNames gives the option that each flag of those tools sets.
	flagNames = map[string]string{
		"-d": "outDir", "--out-dir": "outDir", "--outDir": "outDir", "--outdir": "outDir", "--dir": "outDir", "--outfile": "outfile", "--file": "outfile",
		"--define": "define", "--alias": "alias", "--loader": "loader", "--entry": "entry", "--config": "config", "-c": "config",
	}
)

// readScripts reads the bundlers' command lines in a package's build scripts, and the scripts of its own
// that those run.
func (c *Config) readScripts(scripts *jsontree.Value) {
	seen := map[string]bool{} // scripts call one another
	for _, script := range scripts.Entries() {
		if !slices.ContainsFunc([]string{"build", "bundle", "compile", "prep"}, func(word string) bool { return strings.Contains(script.Key, word) }) {
			continue
		}
		for _, command := range pack.Commands(scripts, script.Key) {
			if line := strings.Join(command, " "); !seen[line] {
				seen[line] = true
				c.readCommand(command, script)
			}
		}
	}
}

func (c *Config) readCommand(command pack.Command, script jsontree.Member) {
	isBun := command[0] == "bun" && slices.Contains(command, "build")
	if at := slices.IndexFunc(command, func(word string) bool { return slices.Contains(commandLineTools, word) }); at >= 0 || isBun {
		options := optionsOf(command[max(at, 0)+1:])
		c.add(options, script.Value.Span)
		if name := options.Get("config").Str(); name != "" {
			c.readFile(c.join(name))
		}
		return
	}
	for _, word := range command[1:] {
		if !role.IsScript(word) {
			continue
		}
		if file, err := c.files.Read(c.join(word)); err == nil && (js.Of(file).Says("esbuild") || js.Of(file).Has("Bun", ".", "build")) {
			c.readFile(file.Path)
		}
	}
}

// optionsOf turns arguments into the options that a configuration file would hold. A flag is written
// "--outdir=dist" or "--outdir dist", and one of a table "--define:A=1", "--define.A=1" or "--define A=1".
func optionsOf(arguments []string) *jsontree.Value {
	sources := jsontree.NewArray()
	options := jsontree.NewObject().Set("entryPoints", sources)
	for i := 0; i < len(arguments); i++ {
		flag, value, hasValue := strings.Cut(arguments[i], "=")
		key := ""
		if at := strings.IndexAny(flag, ":."); at > 0 && flag[0] == '-' {
			flag, key = flag[:at], flag[at+1:]
		}
		name := flagNames[flag]
		if name != "" && !hasValue && i+1 < len(arguments) && !strings.HasPrefix(arguments[i+1], "-") {
			i++
			value = arguments[i]
			if key == "" && strings.Contains(value, "=") {
				key, value, _ = strings.Cut(value, "=")
			}
		}
		switch {
		case name == "" && !strings.HasPrefix(flag, "-"):
			sources.Items = append(sources.Items, jsontree.NewString(flag))
		case name == "":
		case key == "":
			options.Set(name, jsontree.NewString(value))
		default:
			if options.Get(name).Type() != jsontree.Object {
				options.Set(name, jsontree.NewObject())
			}
			options.Get(name).Set(key, jsontree.NewString(value))
			if strings.Contains(value, "$") { // the shell fills it in
				options.Get(name).Set(key, unknown())
			}
		}
	}
	return options
}
