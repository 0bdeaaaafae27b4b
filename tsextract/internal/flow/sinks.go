package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

// use records a call of an API, and what the arguments of the root can do to it.
func (in *interpreter) use(callee *atom, arguments []value, at ast.Node) behavior.Effect {
	in.useAsQuery(callee.api.path, arguments, at)
	if callee.api.path == behavior.Unknown {
		return behavior.NoEffect
	}
	known := in.effectOf(callee.api, at)
	if known.isOptional && in.option(argument(arguments, 0), known.option) == nil {
		known = apiEffect{}
	}
	use := &behavior.Use{Path: callee.api.path, Receiver: callee.api.receiver, Site: in.calleeSite(at), Effect: known.effect}
	use.Arguments = in.exportAll(arguments)
	use.Guarded, use.Conditional, use.Awaited = in.isProbed(use.Path), len(in.state.facts.orNone().settings) > 0, in.awaited == at
	if use.Path == "setTimeout" {
		use.Awaited = slices.ContainsFunc(argument(arguments, 0), func(a *atom) bool { return a.isAPI(resolver) })
	}
	in.frame.body.Uses = append(in.frame.body.Uses, use)
	if behavior.RootOf(use.Path) == "simple-git" && in.program.IsOwn(at) {
		in.expose(use, behavior.PassesWords, in.gitWords(behavior.NameOf(use.Path), arguments))
	}
	if known.effect == behavior.NoEffect {
		return behavior.NoEffect
	}

	targets := in.targetsOf(known, arguments)
	switch {
	case use.Effect == behavior.Requests:
		targets[0] = in.requestedURL(callee.api, targets[0])
	case use.Effect == behavior.RunsProgram:
		use.Effect, targets[0] = in.commandOf(arguments, at)
	case strings.HasPrefix(use.Path, "node:fs.open") && strings.ContainsAny(argument(arguments, 1).spelling(), "wa+"):
		use.Effect = behavior.WritesFile
	}
	use.Targets = in.exportAll(targets)
	if known.probes || at == nil {
		return use.Effect
	}
	// What an installed dependency does with a value is its purpose, and not the author's to repair. Inlined
	// code may be the author's, since any sign of a bundler can be imitated.
	isOwn := in.program.IsOwn(at)
	if !isOwn && !in.isInlined(at) {
		return use.Effect
	}
	use.IsInlined = !isOwn
	for i, target := range targets {
		if known.copies && i == 0 {
			in.expose(use, behavior.ReadsFile, target)
		} else {
			in.expose(use, use.Effect, target)
		}
	}
	if use.Effect == behavior.RunsProgram && !targets[0].isTainted() {
		in.exposeWords(use, targets[0][0], argument(arguments, 1), at)
	}
	return use.Effect
}

func (in *interpreter) targetsOf(known apiEffect, arguments []value) (targets []value) {
	for _, position := range known.targets {
		if position == last {
			position = max(len(arguments)-1, 0)
		}
		target := argument(arguments, position)
		if known.option != "" {
			target = in.member(target, known.option, nil)
		}
		targets = append(targets, target.or(unknown))
	}
	return targets
}

// effectOf knows the page of a browser library by what made it or, failing that, by what the code calls it.
func (in *interpreter) effectOf(callee *api, at ast.Node) apiEffect {
	path := callee.path
	if known, ok := effects()[path]; ok {
		return known
	}
	if strings.HasPrefix(path, "node:child_process.spawn().stdin.") && (behavior.NameOf(path) == "write" || behavior.NameOf(path) == "end") {
		return apiEffect{effect: in.inputEffect(callee.made), targets: first}
	}
	if steps := strings.Split(path, "."); len(steps) > 2 && slices.Contains(cdpDomains, steps[len(steps)-2]) { // (await CDP()).Page.navigate
		return effects()[behavior.Session+"."+strings.Join(steps[len(steps)-2:], ".")]
	}
	ofPage, ok := effects()["page."+behavior.NameOf(path)]
	method, isMethod := syntax.Unwrap(calleeOf(at)).(*ast.DotExpression)
	if !ok || !isMethod {
		return apiEffect{}
	}
	words := nameWords().FindAllString(in.symbols.NameOf(method.Left), -1)
	isNamedSo := len(words) > 0 && slices.Contains([]string{"page", "frame", "iframe"}, strings.ToLower(words[len(words)-1]))
	if isNamedSo || strings.Contains(path, ".newPage().") || slices.Contains(browserLibraries, behavior.RootOf(path)) {
		return ofPage
	}
	return apiEffect{}
}

// option returns the first of some keys that an object has.
func (in *interpreter) option(options value, names ...string) value {
	options = without(options, func(a *atom) bool { return a.kind != recordKind && a.kind != liveKind })
	for _, name := range names {
		if found := in.member(options, name, nil).withoutNullish(); len(found) > 0 {
			return found
		}
	}
	return nil
}

// isClient reports whether an API is on something that may have been made with a base URL.
func isClient(path behavior.Path) bool {
	return slices.Contains([]string{"axios", "got", "ky"}, behavior.RootOf(path)) && strings.Count(path, "(") <= 1 && !strings.Contains(path, "get(") &&
		!strings.Contains(path, "post(")
}

// requestedURL puts a URL together from options, or from a client's base URL.
func (in *interpreter) requestedURL(client *api, target value) value {
	clientBase := in.option(argument(client.made, 0), "baseURL", "prefixUrl")
	return target.each(func(a *atom) value {
		url, base := value{a}, clientBase
		if a.kind == recordKind || a.kind == liveKind {
			if host := in.option(url, "hostname", "host"); host != nil {
				return in.resolveURL(in.concat(nil, constant("https://"), host), in.concat(nil, constant("/"), in.option(url, "path").or(emptyText)), nil)
			}
			url, base = in.option(url, "url").or(unknown), in.option(url, "baseURL").or(base)
		}
		if base != nil {
			return in.resolveURL(base, url, nil)
		}
		return url
	})
}

// expose records each argument of the root that can still do harm in the target of an effect.
func (in *interpreter) expose(use *behavior.Use, effect behavior.Effect, target value) {
	exposed := len(in.frame.body.Exposures)
	for _, a := range target {
		in.exposesUnknown = in.exposesUnknown || a.isUnknown()
		if a.kind == opaqueKind {
			in.isIncomplete = in.isIncomplete || a.api == overflow.api
			in.expose(use, effect, a.api.mayReturn)
		}
		for i, p := range a.parts {
			if !p.isTaint() || a.kind != textKind || p.taint.name == "" {
				continue
			}
			if exposure := in.judge(effect, target, a, i); exposure != nil {
				exposure.Use = use
				in.frame.body.Exposures = append(in.frame.body.Exposures, exposure)
			}
		}
	}
	if effect == behavior.RunsShell && len(in.frame.body.Exposures) == exposed { // the shell's own is mended first
		for _, line := range target {
			inner, script := quotedScript(line)
			in.expose(use, inner, script)
		}
	}
}

// maxRespliced bounds the later splices that a route shows.
const maxRespliced = 6

// judge returns the exposure of one part of a text, or nil if it is proved to do no harm.
func (in *interpreter) judge(effect behavior.Effect, target value, a *atom, index int) *behavior.Exposure {
	known := in.known(a)
	if known.isImpossible() {
		return nil
	}
	t := known.settle(a.parts[index].taint)
	position := hazard.Position{Before: spell(a.parts[:index]), Restarts: t.is(restarts)}
	harm := hazard.At(effect, position, t.hazards)
	isLink := harm.Sink == behavior.FilePath && t.blame.kind == behavior.SwallowedLink
	switch {
	case effect == behavior.PassesWords && t.is(word):
		harm = hazard.Harm{Sink: behavior.CommandWords, By: hazard.Space}
	case isLink:
	case effect == behavior.ReadsFile && len(a.parts) == 1 && t.is(unreadable):
		in.learn(knowing(t.subject, proved(hazard.Path))) // the read succeeds only inside the root
		return nil
	case harm.By == 0, isExcused(&t, harm, position), harm.Sink == behavior.ShellCommand && target.quotesForPOSIX(a, index):
		return nil
	}
	exposure := &behavior.Exposure{
		Sink: harm.Sink, Effect: effect, Argument: t.name, StoredBy: t.storedBy, Whole: index == 0, Spliced: in.site(t.spliced), SplicedAside: in.isAside(t.spliced),
		FixedName: strings.Contains(spell(a.parts[index:]), "/") && !slices.ContainsFunc(a.parts[index+1:], func(p part) bool {
			return p.isTaint() && known.settle(p.taint).hazards.Has(hazard.Slash)
		}),
	}
	exposure.FixedType = strings.Contains(a.parts[len(a.parts)-1].constant, ".") || known.testsExtension(t.name)
	for s := a.parts[index].later; s != nil && len(exposure.Respliced) < maxRespliced; s = s.earlier {
		if s.isTaking {
			exposure.Taken = in.site(s.at)
		} else {
			exposure.Respliced = slices.Insert(exposure.Respliced, 0, in.site(s.at))
		}
	}
	if certain := hazard.At(effect, position, t.hazards&^t.doubted); certain.By != 0 {
		harm = certain
	} else {
		exposure.Undecided = !isLink && harm.Sink != behavior.CommandWords
	}
	exposure.Passes, exposure.Marginal = harm.By.Example(), harm.Marginal

	blame := t.blame
	switch {
	case isLink:
	case !t.tested.Has(harm.By) || blame.at == nil:
		blame = known.guardOfOther(a, harm.By)
	case !blame.about.Has(harm.By): // the guard that is named is for another kind of sink
		blame = flaw{kind: behavior.Insufficient}
	}
	exposure.Flaw, exposure.Guard = blame.kind, in.site(blame.at)
	exposure.Confined = isConfined(exposure, &t, target, a, index)
	return exposure
}

// isExcused reports whether the way in which a taint was made keeps it from a harm that its hazards allow.
func isExcused(t *taint, harm hazard.Harm, at hazard.Position) bool {
	isScript := harm.Sink == behavior.PageScript || harm.Sink == behavior.HostCode
	return harm.Sink == behavior.Query && t.is(doubled) && !harm.By.Has(hazard.Space|hazard.Parenthesis) ||
		t.is(short) || t.is(unplaced) && harm.Sink == behavior.Program || t.is(hostname) && (harm.Sink == behavior.FilePath || harm.Sink == behavior.URLPath) ||
		isScript && t.is(inJSON) && !hazard.Requoted(at.Before)
}

// isConfined reports whether the code shows a wish to limit what an argument chooses.
func isConfined(e *behavior.Exposure, t *taint, target value, a *atom, index int) bool {
	switch e.Sink {
	case behavior.FilePath:
		if e.Flaw.IsInGuard() && e.Flaw != behavior.Unanchored && e.Flaw != behavior.AfterResolving { // those two name no root
			return true
		}
		// There is no root if the caller chooses the start of the path, or may: isAbsolute(it) ? it : join(cwd, it).
		return index > 0 && !slices.ContainsFunc(target, (*atom).startsFreely) && (index != 2 || a.parts[0].from != workingDir || a.parts[1].constant != "/")
	case behavior.Program:
		return index > 0 || !e.FixedName && (len(a.parts) > 1 || t.spliced != nil || e.Flaw > behavior.OtherValue)
	case behavior.ShellCommand, behavior.RemoteCommand, behavior.HostCode, behavior.ModuleName, behavior.PageScript:
		if len(a.parts) > 1 && a.parts[0].isTaint() && strings.Trim(spell(a.parts), " "+hazard.Blank) == "" && a.parts[1].constant != "" {
			return e.Flaw > behavior.OtherValue // the caller writes every word: `${program} ${words.join(" ")}`
		}
		return len(a.parts) > 1 || t.spliced != nil || e.Flaw > behavior.OtherValue
	default:
		return true
	}
}

// isAside reports whether a node is outside the function that is being followed, and those around it.
func (in *interpreter) isAside(node ast.Node) bool {
	for s := in.frame.scope; node != nil && s.owner != nil; s = s.parent {
		if syntax.Start(s.owner.Node) <= syntax.Start(node) && syntax.End(node) <= syntax.End(s.owner.Node) {
			return false
		}
	}
	return node != nil
}

// quotesForPOSIX reports whether an argument is in double quotes here, and safely in single quotes in
// another alternative. The code then chooses by platform, and this one is for a shell that is not judged.
func (v value) quotesForPOSIX(a *atom, index int) bool {
	isEscaped := func(p part) bool {
		return p.isTaint() && p.taint.name == a.parts[index].taint.name && p.taint.hazards.Has(hazard.Dollar) && !p.taint.hazards.Has(hazard.ShellQuote)
	}
	return strings.HasSuffix(spell(a.parts[:index]), `"`) && !slices.ContainsFunc(a.parts, isEscaped) &&
		slices.ContainsFunc(v, func(other *atom) bool { return slices.ContainsFunc(other.parts, isEscaped) })
}

// testsExtension reports whether the extension of an argument has been found on a list.
func (f *facts) testsExtension(name string) bool {
	return slices.ContainsFunc(f.orNone().guards, func(entry fact) bool {
		return entry.name == name && entry.cleared != 0 && calleeOf(entry.cut) != nil && syntax.LastName(syntax.Unwrap(calleeOf(entry.cut))) == "extname"
	})
}

// guardOfOther finds a guard that would stop a harm, and that has passed on an argument which is not in a text.
func (f *facts) guardOfOther(a *atom, harm hazard.Set) flaw {
	for _, entry := range f.orNone().guards {
		isSearch := entry.cleared.Has(harm) && !entry.cleared.Has(hazard.Space) // and no test of its format
		if isSearch && entry.blame.kind == behavior.Insufficient && entry.unless == (condition{}) && !(value{a}).holds(entry.name) {
			return flaw{kind: behavior.OtherValue, at: entry.blame.at}
		}
	}
	return flaw{}
}
