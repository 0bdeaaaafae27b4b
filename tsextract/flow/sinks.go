package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/flow/hazard"
)

// use records a call of an API, and what the arguments of the root can do to it.
func (in *interpreter) use(callee *atom, arguments []value, at ast.Node) {
	if callee.api.path == behavior.Unknown {
		return
	}
	use := &behavior.Use{Path: callee.api.path, Receiver: callee.api.receiver, Site: in.calleeSite(at)}
	use.Arguments = in.exportAll(arguments)
	use.Guarded, use.Conditional = in.isGuarded(use.Path), in.state.checks.hasSetting()
	if use.Awaited = in.awaited == at; use.Path == "setTimeout" {
		use.Awaited = slices.ContainsFunc(argument(arguments, 0), func(a *atom) bool { return a.kind == functionKind && a.function.settles != 0 })
	}
	in.frame.body.Uses = append(in.frame.body.Uses, use)

	known := effectOf(use.Path, at)
	var targets []value
	for _, position := range known.targets {
		if position == last {
			position = max(len(arguments)-1, 0)
		}
		target := argument(arguments, position)
		if known.option != "" {
			target = in.member(target, known.option, nil)
		}
		targets = append(targets, target)
	}
	switch use.Effect = known.effect; {
	case use.Effect == behavior.Requests:
		targets[0] = in.requestedURL(callee.api, targets[0])
	case use.Effect == behavior.RunsProgram:
		if effect, script := in.interpreted(arguments); script != nil {
			use.Effect, targets[0] = effect, script
		} else if command := in.shellCommand(arguments, at); command != nil {
			use.Effect, targets[0] = behavior.RunsShell, command
		}
	case strings.HasPrefix(use.Path, "node:fs.open"):
		if flags, _ := argument(arguments, 1).only().constant(); strings.ContainsAny(flags, "wa+") {
			use.Effect = behavior.WritesFile
		}
	}
	use.Targets = in.exportAll(targets)
	for _, target := range targets {
		// What a dependency does with a value is its purpose, and not the author's to mend.
		if !known.probes && target.isTainted() && at != nil && in.realm.Program.IsOwn(at) {
			in.expose(use, target)
		}
	}
}

// effectOf knows the page of a browser library by what made it, or by what the code calls it.
func effectOf(path behavior.Path, at ast.Node) apiEffect {
	if known, ok := effects[path]; ok {
		return known
	}
	if method, ok := syntax.Unwrap(calleeOf(at)).(*ast.DotExpression); ok {
		if receiver := strings.ToLower(helperName(method.Left)); strings.Contains(path, ".newPage().") || strings.HasSuffix(receiver, "page") || strings.HasSuffix(receiver, "frame") {
			return effects["page."+method.Identifier.Name.String()]
		}
	}
	return apiEffect{}
}

// option returns the first of some keys that an object has.
func (in *interpreter) option(object value, names ...string) value {
	object = slices.DeleteFunc(slices.Clone(object), func(a *atom) bool { return a.kind != recordKind && a.kind != liveKind })
	for _, name := range names {
		if found := withoutNullish(in.member(object, name, nil)); len(found) > 0 {
			return found
		}
	}
	return nil
}

// requestedURL puts a URL together from options, or from a client's base URL.
func (in *interpreter) requestedURL(client *api, target value) value {
	base := in.option(argument(client.made, 0), "baseURL", "prefixUrl")
	return target.each(func(a *atom) value {
		url := value{a}
		if a.kind == recordKind || a.kind == liveKind {
			if host := in.option(url, "hostname", "host"); host != nil {
				return in.concat(nil, constant("https://"), host, in.option(url, "path").or(constant("/")).each(func(p *atom) value {
					if strings.HasPrefix(spell(p.parts), "/") {
						return value{p}
					}
					return in.concat(nil, constant("/"), value{p})
				}))
			}
			url, base = in.option(url, "url").or(unknown), in.option(url, "baseURL").or(base)
		}
		if base != nil {
			return in.resolveURL(base, url, nil)
		}
		return url
	})
}

// interpreted returns the script when a program is an interpreter that is given one, as in sh -c.
func (in *interpreter) interpreted(arguments []value) (behavior.Effect, value) {
	words, _ := in.sequence(argument(arguments, 1))
	for _, program := range argument(arguments, 0) {
		name, _ := program.constant()
		known := scriptRunners[strings.TrimSuffix(path.Base(name), ".exe")]
		isFlag := func(word *atom) bool {
			flag, _ := word.constant()
			return slices.Contains(known.flags, flag)
		}
		for i := 1; i < len(words); i++ {
			if slices.ContainsFunc(words[i-1], isFlag) {
				return known.effect, words[i]
			}
		}
	}
	return behavior.NoEffect, nil
}

// shellCommand returns the command line when a program is run through a shell after all, or else nil.
func (in *interpreter) shellCommand(arguments []value, at ast.Node) value {
	words := argument(arguments, 1)
	shell := in.option(joinAll(from(arguments, 1)), "shell")
	if !slices.ContainsFunc(shell, func(a *atom) bool { return a.truth == truthy || a.wasTrue() }) {
		return nil
	}
	return join(argument(arguments, 0), words.each(func(a *atom) value {
		if !in.isList(a) && !a.isTainted() {
			return nil
		}
		return in.concat(at, argument(arguments, 0), constant(" "), in.joinList(a, constant(" "), at))
	}))
}

// expose records each argument of the root that can still do harm in a target.
func (in *interpreter) expose(use *behavior.Use, target value) {
	for _, a := range target {
		known := in.state.checks.and(a.given)
		for i, p := range a.parts {
			if !p.isTaint() || a.kind != textKind || p.name == "" {
				continue
			}
			t := known.settle(p.taint)
			before := spell(a.parts[:i])
			harm, isPresumed := hazard.At(use.Effect, before, t.hazards, t.is(restarts)), false
			if v := known.verdictOn(t); v.presumed != 0 && !v.failed {
				if left := hazard.At(use.Effect, before, t.hazards&^v.presumed, t.is(restarts)); left.By == 0 {
					isPresumed = v.mayStop && !v.unheeded
				} else if harm = left; t.flaw.kind == behavior.Ignored {
					t.flaw.kind = behavior.Insufficient // heeding it would not help
				}
			}
			isScript := harm.Sink == behavior.PageScript || harm.Sink == behavior.HostCode
			switch {
			case harm.Sink == behavior.FilePath && t.flaw.kind == behavior.SwallowedLink:
				isPresumed = false
			case harm.By == 0, t.is(short), t.is(unplaced) && harm.Sink == behavior.Program, t.is(hostname) && harm.Sink == behavior.FilePath,
				isScript && t.is(inJSON) && !hazard.Requoted(before),
				harm.Sink == behavior.ShellCommand && strings.HasSuffix(before, `"`) && target.quotesForPOSIX(t.name, a):
				continue
			case t.flaw.kind == behavior.Unguarded && !isPresumed:
				t.flaw = guardOfOther(known, a)
			}
			in.frame.body.Exposures = append(in.frame.body.Exposures, &behavior.Exposure{
				Sink: harm.Sink, Use: use, Argument: t.name, Whole: i == 0, Passes: harm.By.Example(), Marginal: harm.Marginal,
				Doubtful: isPresumed || t.flaw.kind == behavior.Recorded,
				Spliced:  in.site(t.spliced), Flaw: t.flaw.kind, Guard: in.site(t.flaw.at),
			})
		}
	}
}

// quotesForPOSIX reports whether another alternative has an argument safely in single quotes. The code
// then chooses by platform, and its double quotes are for a shell that is not judged.
func (v value) quotesForPOSIX(name string, except *atom) bool {
	isEscaped := func(p part) bool {
		return p.isTaint() && p.name == name && p.hazards.Has(hazard.Dollar) && !p.hazards.Has(hazard.ShellQuote)
	}
	return !slices.ContainsFunc(except.parts, isEscaped) && slices.ContainsFunc(v, func(a *atom) bool { return slices.ContainsFunc(a.parts, isEscaped) })
}

// guardOfOther finds a guard that has passed on an argument which is not in a text.
func guardOfOther(known checks, a *atom) flaw {
	for _, entry := range known {
		if entry.flaw.kind == behavior.Insufficient && entry.cleared.Has(serious) && !(value{a}).holds(entry.name) {
			return flaw{behavior.OtherValue, entry.flaw.at}
		}
	}
	return flaw{}
}
