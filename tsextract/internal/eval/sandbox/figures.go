package sandbox

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
)

// figures holds, as JSON, what some functions may return on a real machine. They let a trial go on. While the code
// loads they stay unknown, so that no made-up value gets into a definition.
var figures = map[string]string{
	"node:os.availableParallelism": `1`, "node:os.freemem": `4294967296`, "node:os.hostname": `"host"`, "node:os.loadavg": `[0.5, 0.5, 0.5]`,
	"node:os.totalmem": `8589934592`, "node:os.uptime": `3600`, "node:process.uptime": `60`, "performance.now": `60000`,
	"node:os.cpus":             `[{"model": "CPU", "speed": 2400, "times": {"user": 1, "nice": 1, "sys": 1, "idle": 1, "irq": 1}}]`,
	"node:process.memoryUsage": `{"rss": 1048576, "heapTotal": 1048576, "heapUsed": 524288, "external": 1024, "arrayBuffers": 1024}`,
}

// formatters lead to a text that depends on a locale.
var formatters = []string{"Intl.DateTimeFormat", "Intl.ListFormat", "Intl.NumberFormat", "Intl.RelativeTimeFormat"}

// isForeseen reports whether a trial can deal with the call of an unknown function, by its path.
func isForeseen(path string) bool {
	return figures[path] != "" || node.Function(path).IsRecorded() || slices.Contains(formatters, strings.TrimSuffix(path, "().format"))
}

// figure returns what a trial gets from the call of an unknown function, or nil if it is a doubt.
func (r *Realm) figure(callee *Unknown) goja.Value {
	if r.trial == nil || !isForeseen(callee.Path) || node.Function(callee.Path).IsRecorded() {
		return nil
	}
	r.trial.UsedFigure = true
	switch {
	case figures[callee.Path] != "":
		return r.ParseJSON(figures[callee.Path])
	case slices.Contains(formatters, callee.Path):
		return r.derive(callee, "()", nil)
	default:
		return r.VM.ToValue(r.UnknownText(callee.Path + "()"))
	}
}
