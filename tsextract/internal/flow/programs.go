package flow

import (
	"path"
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

func programName(program *atom) string {
	return strings.TrimSuffix(path.Base(value{program}.spelling()), ".exe")
}

// commandOf returns what spawn and its kin really run: a script, as in sh -c; a command line, as with
// { shell: true }; or else a program.
func (in *interpreter) commandOf(arguments []value, at ast.Node) (behavior.Effect, value) {
	programs := argument(arguments, 0).or(unknown)
	for _, list := range argument(arguments, 1) {
		words, _ := in.sequence(value{list})
		if effect, script := scriptAmong(programs, words); script != nil {
			return effect, script
		}
	}
	shell := in.option(joinAll(from(arguments, 1)), "shell")
	if !slices.ContainsFunc(shell, func(a *atom) bool { return a.truth == truthy || a.byDefault == truthy }) {
		return behavior.RunsProgram, programs
	}
	lists := without(argument(arguments, 1), func(a *atom) bool { return !in.isList(a) && !a.isTainted() })
	return behavior.RunsShell, lists.each(func(a *atom) value {
		return in.concat(at, programs, constant(" "), in.joinList(a, constant(" "), at))
	}).or(programs)
}

// scriptAmong returns the word that a program runs as a script, or nil.
func scriptAmong(programs value, words []value) (behavior.Effect, value) {
	for _, program := range programs {
		runner := scriptRunners[programName(program)]
		for i := 1; i < len(words); i++ {
			if slices.ContainsFunc(words[i-1], func(word *atom) bool { return slices.Contains(runner.flags, value{word}.spelling()) }) {
				return runner.effect, words[i]
			}
		}
	}
	return behavior.NoEffect, nil
}

// quotedScript returns the script in a command line that runs one, or nil. The escape that keeps an argument
// from the shell leaves it live there:
//
//	exec(`osascript -e '${script.replaceAll("'", "'\\''")}'`)
func quotedScript(line *atom) (behavior.Effect, value) {
	if !line.isTainted() {
		return behavior.NoEffect, nil
	}
	command, start, isQuoted := strings.Cut(line.parts[0].constant, " '")
	program, flag, _ := strings.Cut(command, " ")
	runner, parts := scriptRunners[path.Base(program)], slices.Clone(line.parts)
	end := &parts[len(parts)-1].constant
	if !isQuoted || !slices.Contains(runner.flags, flag) || !strings.HasSuffix(*end, "'") || strings.Contains(hazard.Unquoted(start), "' ") {
		return behavior.NoEffect, nil
	}
	parts[0].constant, *end = start, strings.TrimSuffix(*end, "'")
	script := text(parts...)[0].withConstants(hazard.Unquoted)
	return runner.effect, value{script}.assuming(line.given).retaint(func(t *taint) {
		t.blame = flaw{}
		if len(script.parts) == 1 {
			t.spliced = nil
		}
	})
}

// exposeWords judges the list of arguments that a fixed program is given.
func (in *interpreter) exposeWords(use *behavior.Use, program *atom, list value, at ast.Node) {
	if !slices.Contains(takesNoOptions, programName(program)) {
		in.expose(use, behavior.PassesWords, in.words(list))
	}
	words, rest := in.sequence(list)
	var remote []value
	switch i := slices.IndexFunc(words, func(word value) bool { return word.spelling() == "shell" }); {
	case programName(program) == "adb" && i >= 0:
		remote = words[i+1:]
	case programName(program) == "ssh" && len(words) > 1 && len(rest) == 0 && takesOptions.after(words[len(words)-2]) == takesOptions:
		remote = words[len(words)-1:]
	}
	if len(remote) > 0 { // the words are joined, and given to a shell on the other side
		in.expose(use, behavior.RunsRemoteShell, in.joinList(in.allocate(record{isList: true, items: remote}, nil)[0], constant(" "), at))
	}
	for i, word := range words { // docker exec box sh -c line
		if effect, script := scriptAmong(word, words[i+1:]); effect == behavior.RunsShell {
			in.expose(use, behavior.RunsRemoteShell, script)
		}
	}
}

// words returns the elements of a program's list of arguments.
func (in *interpreter) words(list value) value {
	return in.elements(without(list, func(a *atom) bool { return !in.isList(a) && !a.mayHaveMembers() }))
}

// inputEffect returns what a child process does with its standard input. A shell with no script runs it:
//
//	spawn("bash").stdin.write(line)
func (in *interpreter) inputEffect(started []value) behavior.Effect {
	words, rest := in.sequence(argument(started, 1).withoutNullish())
	isOperand := func(word value) bool { return !strings.HasPrefix(word.spelling(), "-") }
	if program := argument(started, 0).only(); program != nil && len(rest) == 0 && !slices.ContainsFunc(words, isOperand) {
		return scriptRunners[programName(program)].effect
	}
	return behavior.NoEffect
}

// gitWords returns what a method of simple-git passes to git as it is: git.checkout(branch), git.raw(["log", range]).
func (in *interpreter) gitWords(method string, arguments []value) value {
	if !slices.Contains(gitMethods, method) {
		return nil
	}
	words := record{isList: true}
	for _, v := range arguments {
		if list := v.only(); list != nil && in.isList(list) {
			in.extend(&words, v)
		} else {
			words.push(without(v, func(a *atom) bool { return a.kind != textKind }).or(anyText))
		}
	}
	return words.values()
}
