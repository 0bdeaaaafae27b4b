// Package startup stands in for the libraries by which a program reads its command line, its .env
// file and YAML. As unknown values they would switch every flag on; these give each option its default, need no
// install, and cost next to nothing to load.
package startup

import (
	_ "embed"
	"slices"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// Packages are those that Install stands in for.
var Packages = []string{"commander", "@commander-js/extra-typings", "yargs", "dotenv", "yaml", "js-yaml"}

// Parsers are the other argument parsers. They are small, so an installed one is best run as it is.
// Most have a rougher stand-in for a fresh checkout.
var Parsers = []string{"arg", "argparse", "cac", "citty", "cleye", "command-line-args", "meow", "minimist", "mri", "sade", "yargs-parser"}

var (
	//go:embed glue/commander.js
	commanderScript string
	//go:embed glue/parsers.js
	parsersScript string
	//go:embed glue/yargs.js
	yargsScript string

	commanderGlue = sandbox.NewGlue("startup:commander", commanderScript)
	parsersGlue   = sandbox.NewGlue("startup:parsers", parsersScript)
	yargsGlue     = sandbox.NewGlue("startup:yargs", yargsScript)
)

// Install provides the stand-ins.
func Install(p *node.Process) {
	// A parser hands its options through this, so that each read of one counts as that of a setting.
	asSetting := p.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		p.NoteArguments()
		return p.Setting(p.Object(call.Argument(0)), nil)
	})
	p.Provide(func(specifier string) goja.Value {
		switch specifier {
		case "commander", "@commander-js/extra-typings":
			return p.Run(commanderGlue, asSetting)
		case "yargs", "yargs/yargs", "yargs/helpers":
			return p.Run(yargsGlue, asSetting)
		case "yaml", "js-yaml":
			return yamlModule(p.Realm, specifier)
		case "dotenv":
			// A .env file belongs to one machine, so there is none.
			empty := func(goja.FunctionCall) goja.Value { return p.NewObject(sandbox.Members{"parsed": p.VM.NewObject()}) }
			return p.StandIn(specifier, sandbox.Members{"config": empty})
		}
		if slices.Contains(Parsers, specifier) {
			return p.Object(p.Run(parsersGlue, asSetting)).Get(specifier)
		}
		return nil
	})
}
