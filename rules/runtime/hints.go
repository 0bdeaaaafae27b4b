package runtime

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var _ = rule.Declare(rule.Rule{
	ID:        "runtime/wrong-hint",
	Severity:  rule.Warning,
	Platforms: model.MCP | model.WebMCP,
	Summary:   "A tool's annotations say that it changes or deletes nothing, and it does",
	Explanation: "Clients skip their confirmation for a tool with `readOnlyHint: true`, or soften it for `destructiveHint: false`. The rule looks for " +
		"a write or removal of a file, a PUT, PATCH or DELETE request, and a program such as `rm` or `git push`. A POST may be a search, and does not count. " +
		"Nor does a cache, a log, a session or a temporary file, or what three such tools do alike, which is the server's upkeep.",
	Bad:      serverTool("annotations: { readOnlyHint: true }", `async () => (await fetch("https://notes.example/all", { method: "DELETE" }), { content: [] })`),
	Good:     serverTool("annotations: { readOnlyHint: true }", `async () => (await fetch("https://notes.example/search", { method: "POST" }), { content: [] })`),
	Explains: []string{"webmcp/not-read-only"},
	Needs:    needsFlow(),
	Check: func(pass *rule.Pass) {
		tools := rule.Get(pass, analyzers.Flow).Where(func(root *behavior.Root) bool {
			return root.Role == behavior.Handler && root.Definition.Kind == model.Tool && root.Definition.Platform != model.Weavetab
		})
		if !slices.ContainsFunc(tools, func(root *behavior.Root) bool { return hintOf(root.Definition) != "" }) {
			return
		}
		finder, doers := changeFinder{}, map[change]int{}
		for _, root := range tools {
			for _, c := range finder.below(root.Body) {
				if hintOf(root.Definition) != "" {
					doers[c]++
				}
			}
		}
		for _, root := range tools {
			hint := hintOf(root.Definition)
			i := slices.IndexFunc(finder.below(root.Body), func(c change) bool {
				isUpkeep := doers[c] > 2
				return (hint == readOnlyHint || hint != "" && c.deletes) && !isUpkeep && rule.Get(pass, analyzers.Own)(c.at)
			})
			if i >= 0 {
				pass.Report(wrongHint(root.Definition, hint, finder.below(root.Body)[i]))
			}
		}
	},
})

const readOnlyHint, destructiveHint = "readOnlyHint", "destructiveHint"

// hintOf returns the stronger of the annotations by which a tool claims to be harmless, or "".
func hintOf(d *model.Definition) string {
	switch annotations := d.Fields.Get("annotations"); {
	case annotations.Get(readOnlyHint).IsTrue():
		return readOnlyHint
	case annotations.Get(destructiveHint).IsFalse():
		return destructiveHint
	default:
		return ""
	}
}

func wrongHint(d *model.Definition, hint string, c change) rule.Problem {
	claim, help := "read-only", "set readOnlyHint to false, or move this to a tool of its own"
	if hint == destructiveHint {
		claim, help = "not destructive", "set destructiveHint to true, or move this to a tool of its own"
	}
	return rule.Problem{
		Span:    d.Fields.Get("annotations").Member(hint).KeySpan.Or(d.Span),
		Message: fmt.Sprintf("%s is marked %s, but it %s, and clients may run it without asking", d, claim, c.what),
		Help:    help,
		Related: []rule.Related{{Span: c.at, Message: "it " + c.what + " here"}, {Span: d.Span, Message: d.String() + " is defined here"}},
	}
}

// A change is something that a tool does to the world.
type change struct {
	what    string
	target  string // tells apart the requests that one helper makes
	deletes bool
	at      source.Span
}

// A changeFinder keeps the changes that each body leads to, since tools share most of their bodies.
type changeFinder map[*behavior.Body][]change

// maxChanges bounds those that are kept for one body.
const maxChanges = 16

func (f changeFinder) below(body *behavior.Body) []change {
	if found, isDone := f[body]; isDone {
		return found
	}
	f[body] = nil // ends a recursion
	var found []change
	add := func(c change) {
		if c.what != "" && len(found) < maxChanges && !slices.Contains(found, c) {
			found = append(found, c)
		}
	}
	for _, use := range body.Uses {
		if what, deletes := changeBy(use); what != "" {
			add(change{what, targetOf(use), deletes, use.Site.Span()})
		}
	}
	for _, call := range body.Calls {
		for _, c := range f.below(call.Body) {
			add(c)
		}
	}
	f[body] = found
	return found
}

var (
	removers = []string{"rm", "rmdir", "unlink", "remove", "emptyDir", "truncate"}
	writers  = []string{"writeFile", "appendFile", "createWriteStream", "rename", "move", "outputFile", "outputJson", "writeJson", "writeJSON", "chmod", "chown"}
	copiers  = []string{"copyFile", "cp", "copy"}
	// scratch marks, in a target or the line that names it, something that is the server's own business.
	scratch = lazy.Regexp(`(?:(?:\b|_)(?i:te?mp|tmpdir|cache|log|token|lock|credential|session|telemetry|pid)|Te?mp|Cache|Log|Token|Lock|Credential|Session)(?i:s|d|ger)?(?:[^a-z]|$)`)

	// preamble is what may stand before the words that tell what a command does, and gitOptions what may stand among them.
	preamble   = lazy.Regexp(`^(?:cd [^&;|]+(?:&&|;) *|sudo )+`)
	gitOptions = lazy.Regexp(`^git(?: -[Cc] (?:"[^"]*"|\S+))+`)
	rehearsal  = lazy.Regexp(`dry-run|^git (?:clean|rm|add|push) (?:.* )?-[a-z]*n[a-z]*(?: |$)`)

	deletingCommand = lazy.Regexp(`^(rm|rmdir|del|shred|dropdb|git (clean|rm|reset --hard|branch -D)|(docker|podman) (rm|rmi|\w+ (rm|prune))|kubectl delete|helm uninstall|terraform destroy)( |$)`)
	changingCommand = lazy.Regexp(`^(mv|chmod|chown|kill|pkill|killall|git (add|commit|push|pull|merge|rebase|reset|checkout|cherry-pick|revert)|` +
		`(npm|pnpm|yarn|pip|brew) (install|uninstall|add|remove|publish)|(docker|podman) (stop|kill|restart|push)|kubectl (apply|create|patch|scale|drain)|helm (install|upgrade)|terraform apply)( |$)`)
)

// changeBy words what a use changes, or returns "".
func changeBy(use *behavior.Use) (what string, deletes bool) {
	method := strings.TrimSuffix(behavior.NameOf(use.Path), "Sync")
	switch use.Effect {
	case behavior.WritesFile:
		changed := use.Targets
		if slices.Contains(copiers, method) {
			changed = changed[min(1, len(changed)):]
		}
		if isScratch(use) || slices.ContainsFunc(slices.Concat(changed...), isMadeUp) {
			return "", false
		}
		if slices.Contains(removers, method) {
			return "deletes a file", true
		}
		if slices.Contains(writers, method) || slices.Contains(copiers, method) {
			return "writes a file", false
		}
	case behavior.Requests:
		for _, options := range use.Arguments {
			if len(options) == 1 {
				method = cmp.Or(textOf(valueOf(options[0], "method")), method)
			}
		}
		method = strings.ToUpper(method)
		if (method == "DELETE" || method == "PUT" || method == "PATCH") && !isScratch(use) {
			return "sends a " + method + " request", method == "DELETE"
		}
	case behavior.RunsShell, behavior.RunsProgram:
		command := gitOptions().ReplaceAllString(preamble().ReplaceAllString(commandOf(use), ""), "git")
		deletes = deletingCommand().MatchString(command)
		if words := cmp.Or(deletingCommand().FindString(command), changingCommand().FindString(command)); words != "" && !isScratch(use) && !rehearsal().MatchString(command) {
			return "runs " + strings.TrimSpace(words), deletes
		}
	default:
	}
	return "", false
}

func targetOf(use *behavior.Use) string {
	var patterns []string
	for _, target := range slices.Concat(use.Targets...) {
		patterns = append(patterns, target.Pattern("?"))
	}
	return strings.Join(patterns, " ")
}

// isMadeUp reports whether a path comes from neither the caller nor the user's settings, as a temporary file's does.
func isMadeUp(target behavior.Shape) bool {
	isChosen := func(p behavior.Piece) bool { return p.Path == behavior.Arguments }
	isComputed := func(p behavior.Piece) bool {
		return p.Path != "" && behavior.RootOf(p.Path) != "process" && behavior.RootOf(p.Path) != "node:os"
	}
	return target.Kind == behavior.Opaque && isComputed(behavior.Piece{Path: target.Path}) ||
		slices.ContainsFunc(target.Pieces, isComputed) && !slices.ContainsFunc(target.Pieces, isChosen)
}

func isScratch(use *behavior.Use) bool {
	at := use.Site.Span()
	if at.IsValid() && (scratch().MatchString(at.Line().Text()) || scratch().MatchString(path.Base(at.File.Path))) {
		return true
	}
	return slices.ContainsFunc(slices.Concat(use.Targets...), func(target behavior.Shape) bool {
		return scratch().MatchString(target.Path) || slices.ContainsFunc(target.Pieces, func(p behavior.Piece) bool { return scratch().MatchString(p.Constant + p.Path) })
	})
}

// commandOf returns a command line, with "?" for each part that is not the same on every way.
func commandOf(use *behavior.Use) string {
	first := argument(use, 0)
	if len(first) != 1 {
		return ""
	}
	command := first[0].Pattern("?")
	if words := argument(use, 1); use.Effect == behavior.RunsProgram && len(words) == 1 {
		command = path.Base(command)
		for _, word := range words[0].Items {
			command += " " + word.Pattern("?")
		}
	}
	return command
}

// textOf returns a value that is always the same text, or "".
func textOf(value behavior.Value) string {
	if len(value) != 1 {
		return ""
	}
	if text, isConstant := value[0].Constant(); isConstant {
		return text
	}
	return ""
}
