package explore

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/reach"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/stubs/node"
)

// Evidence is how likely it is that a run died for want of a variable. Each sign adds to it.
type evidence int

const (
	plausible evidence = 1 // it looks like a credential, or some output mentions it
	named     evidence = 5 // the complaint itself names it
)

var (
	credentialWords = []string{"KEY", "TOKEN", "SECRET", "PASSWORD", "CREDENTIAL"}
	demandWords     = []string{"requir", "missing", "must", "not set", "not defined", "provide", "without", "need", "please", "error", "invalid"}
	// Usage text and warnings name optional variables too.
	excuseWords = []string{"optional", "warn", "default"}
)

var variableName = lazy.Regexp(`\b[A-Z][A-Z0-9]*(_[A-Z0-9]+)+\b`)

func containsAny(text string, words []string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(text, word) })
}

// complaintOf returns, in lower case, the part of a run's last words that says what is wrong.
func complaintOf(run *reach.Tour) string {
	parts := []string{strings.ToLower(run.Failure.Message)}
	for _, printed := range run.Log {
		printed, _, isUsage := strings.Cut(strings.ToLower(printed), "usage:")
		if containsAny(printed, demandWords) || len(parts) > 1 { // a list of names may follow the demand
			parts = append(parts, slices.DeleteFunc(strings.Split(printed, "\n"), func(line string) bool { return containsAny(line, excuseWords) })...)
		}
		if isUsage && len(parts) > 1 {
			break
		}
	}
	return strings.Join(parts, "\n")
}

// missingVariable guesses which unset variable a run died for want of.
func missingVariable(run *reach.Tour, tried map[string]bool) (best string, strongest evidence) {
	complaint, output := complaintOf(run), run.LastWords()
	// Code that copies the environment reads no variable by name.
	for _, name := range slices.Concat(run.EnvReads, variableName().FindAllString(output, -1)) {
		if tried[name] || run.Launch.Env[name] != "" || name != strings.ToUpper(name) || len(name) < 3 {
			continue
		}
		var strength evidence
		words := strings.Split(strings.ToLower(name), "_")
		if strings.Contains(output, name) {
			strength += plausible
			if strings.Contains(complaint, strings.ToLower(name)) {
				strength += named
			}
		}
		if len(words) > 1 && strings.Contains(complaint, strings.Join(words[len(words)-2:], " ")) { // "no access token"
			strength += 2 * plausible
		}
		if last := words[len(words)-1]; len(last) > 2 && strings.Contains(complaint, last) {
			strength += plausible
		}
		if containsAny(name, credentialWords) {
			strength += plausible
		}
		if strength > strongest {
			best, strongest = name, strength
		}
	}
	return best, strongest
}

const dummyURL = "https://example.invalid"

func dummyFor(name string) string {
	switch word := name[strings.LastIndex(name, "_")+1:]; word {
	case "URL", "URI", "ENDPOINT", "DSN":
		return dummyURL
	case "PORT":
		return "8080"
	case "EMAIL":
		return "user@example.invalid"
	case "DIR", "DIRECTORY", "PATH", "ROOT":
		return node.Root
	}
	return "placeholder"
}

// stdioFlag is how a server that speaks HTTP by default is started by a client on the same machine.
const stdioFlag = "--stdio"

// serveWords are the flags and sub-commands by which a program with several uses is told to serve.
var serveWords = []string{"stdio", "mcp", "serve", "server", "start", "run", "--mcp"}

// maxServeWords bounds how many of them are tried.
const maxServeWords = 4

// likelyArguments returns command lines that may get a run further: with a word that the code looks
// for, or with the address or folder that it is to work on.
func likelyArguments(run *reach.Tour) [][]string {
	var listed, spelt [][]string
	usage := strings.Split(run.LastWords(), "\n")
	for _, word := range serveWords {
		// A usage text gives each command a line that begins with it, and a gap before the explanation.
		if slices.ContainsFunc(usage, func(line string) bool { return strings.HasPrefix(strings.TrimSpace(line), word+"  ") }) {
			listed = append(listed, []string{word})
		} else if run.Program.Spells(word) {
			spelt = append(spelt, []string{word})
		}
	}
	lines := slices.Concat(listed, spelt)
	lines = lines[:min(len(lines), maxServeWords)]
	if len(run.Log) == 0 && !run.Mentions("throws") { // a program that wants one says so
		return lines
	}
	return append(lines, []string{dummyURL}, []string{node.Root})
}
