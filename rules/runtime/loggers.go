package runtime

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// A logger is a library's call that sets up logging to standard output unless it is told otherwise.
type logger struct {
	name  string
	paths []behavior.Path
	// redirections are the options by which it may be told. So may a second argument.
	redirections []string
	help         string
}

var loggers = []logger{
	{"pino", []behavior.Path{"pino", "pino.pino"}, []string{"transport", "enabled", "browser", "write"}, "pass pino.destination(2) after the options, or give a transport options: { destination: 2 }"},
	{
		"winston's Console transport", []behavior.Path{"winston.transports.Console"}, []string{"stderrLevels", "consoleWarnLevels", "silent", "log"},
		`list every level in "stderrLevels"`,
	},
	{"bunyan", []behavior.Path{"bunyan", "bunyan.createLogger"}, []string{"stream", "streams"}, "pass stream: process.stderr"},
	{"signale", []behavior.Path{"signale.Signale"}, []string{"stream", "disabled"}, "pass stream: process.stderr"},
	{"tslog", []behavior.Path{"tslog.Logger"}, []string{"type", "overwrite"}, `pass type: "hidden", and attach a transport that writes to standard error`},
}

// checkLoggers passes over a set-up that a setting chooses, or that a setting may silence.
func checkLoggers(r reporter) {
	eachUse(inHostProcess(r.pass), func(_ *behavior.Trail, use *behavior.Use) {
		i := slices.IndexFunc(loggers, func(l logger) bool { return slices.Contains(l.paths, use.Path) })
		if i < 0 || use.Conditional || len(use.Arguments) > 1 || slices.ContainsFunc(argument(use, 0), loggers[i].mayRedirect) {
			return
		}
		r.report(nil, rule.Problem{
			Span:    use.Site.Span(),
			Message: fmt.Sprintf("%s writes to standard output, where the client expects only protocol messages", loggers[i].name),
			Help:    loggers[i].help,
		})
	})
}

// consolaPrints are the methods of the ready-made logger that write to standard output at its default level.
var consolaPrints = lazy.Regexp(`^consola(\.consola)?\.(log|info|success|start|ready|fail|box)$`)

// checkConsola reports the first such call, unless the code sets that logger up in any way.
func checkConsola(r reporter, written map[behavior.Path]bool) {
	var first *behavior.Use
	isSetUp := slices.ContainsFunc(slices.Collect(maps.Keys(written)), func(path behavior.Path) bool { return behavior.RootOf(path) == "consola" })
	eachUse(inHostProcess(r.pass), func(trail *behavior.Trail, use *behavior.Use) {
		isSetUp = isSetUp || behavior.RootOf(use.Path) == "consola" && strings.HasSuffix(use.Path, "Reporters")
		if first == nil && consolaPrints().MatchString(use.Path) && !mayBeScript(trail.Root, use) {
			first = use
		}
	})
	if first != nil && !isSetUp {
		r.report(nil, rule.Problem{
			Span:    first.Site.Span(),
			Message: "consola writes to standard output, where the client expects only protocol messages",
			Help:    "set consola.options.stdout = process.stderr",
		})
	}
}

func (l logger) mayRedirect(options behavior.Shape) bool {
	isSilent := slices.ContainsFunc(valueOf(options, "level"), func(level behavior.Shape) bool { return level.Prefix() == "silent" })
	if l.name == "pino" && !isSilent && always(valueOf(options, "transport"), isPrettyOnStdout) {
		return false
	}
	return options.Kind != behavior.Record || isSilent || !lacks(options, l.redirections...)
}

// isPrettyOnStdout is for pino({ transport: { target: "pino-pretty" } }).
func isPrettyOnStdout(transport behavior.Shape) bool {
	hasNoDestination := func(options behavior.Shape) bool {
		return options.Kind == behavior.Record && lacks(options, "destination")
	}
	return textOf(valueOf(transport, "target")) == "pino-pretty" && (lacks(transport, "options") || always(valueOf(transport, "options"), hasNoDestination))
}

// inheritsStdout reports whether a call starts a program that writes where this process does.
func inheritsStdout(use *behavior.Use) bool {
	return (use.Effect == behavior.RunsProgram || use.Effect == behavior.RunsShell) && slices.ContainsFunc(use.Arguments, func(options behavior.Value) bool {
		return always(options, func(s behavior.Shape) bool { return textOf(valueOf(s, "stdio")) == "inherit" })
	})
}
