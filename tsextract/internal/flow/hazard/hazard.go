// Package hazard knows which text does harm at which sink, and which of it a guard or a sanitizer stops.
//
// A pattern of what is allowed is judged by searching its syntax tree for a harmful match. A search for
// what is forbidden, and a replacement, are tried on samples of each hazard. So any spelling works.
package hazard

import (
	"regexp"
	"slices"
	"strings"
)

// A Set is the kinds of harmful text that a value may still hold.
type Set uint32

// The hazards.
const (
	LeadingParent Set = 1 << iota // a ".." segment at the start
	InnerParent
	Slash
	Absolute
	Host // the start of a URL on any host
	Query
	Percent
	Backslash
	Dollar
	Backtick
	Semicolon
	Ampersand
	Pipe
	Newline
	Parenthesis
	DoubleQuote
	SingleQuote
	ShellQuote // a single quote too, but one that a backslash does not tame
	Dash       // at the start, where a program reads it as an option
	Space
	Letter
	// Members is no text: it says that the value may be an object whose members the caller chooses.
	Members
	// Link is no text either: only a test of where a path's symbolic links lead stops it.
	Link
	// Reading is what a test of the root stops, and so does the failure to find the file.
	Reading

	Any    = Members - 1
	All    = Any | Members
	Parent = LeadingParent | InnerParent
	// Path is what lets a path leave its folder.
	Path = Parent | Slash | Absolute
	// Shell is what ends a word or a quote in a command.
	Shell = Dollar | Backtick | Semicolon | Ampersand | Pipe | Newline | DoubleQuote | ShellQuote
	// Script is what ends a string in a script, or calls a function.
	Script = Parenthesis | DoubleQuote | SingleQuote | Backtick | Dollar
	// Leading is what counts only at the start of a text, so that cutting the text can bring it back.
	Leading = LeadingParent | Absolute | Dash
	// Encoded is what encodeURIComponent leaves. It leaves dots too, but they can climb one step at most.
	Encoded = SingleQuote | ShellQuote | Parenthesis | Dash | Letter
	// InJSON is what JSON.stringify escapes.
	InJSON = DoubleQuote | Backslash | Newline
)

// A kind is one hazard.
type kind struct {
	hazard Set
	// needs is the shortest text that does the harm.
	needs string
	// language is a Go regular expression that finds the hazard in a text.
	language string
	samples  []string
}

// inside is a hazard that counts anywhere in a text.
func inside(hazard Set, needs string, samples ...string) kind {
	return kind{hazard, needs, regexp.QuoteMeta(needs), samples}
}

// foreignHost stands for the names that anyone can register.
const foreignHost = `qz\.(com|qz)`

var kinds = []kind{
	{LeadingParent, "../", `^\.\./`, []string{"../a", "../../0"}},
	{InnerParent, "../", `/\.\./`, []string{"a/../../b", "./../0"}},
	inside(Slash, "/", "a/b", "0/1/2"),
	{Absolute, "/", `^/`, []string{"/a", "/0/1"}},
	{Host, "://", `^[a-z]+://([a-z0-9.-]*[.@])?` + foreignHost + `(/|$)`, []string{"https://a.test/b", "http://0.example"}},
	inside(Query, "?", "a?b", "0?"),
	inside(Percent, "%", "a%2e%2fb", "%30"),
	inside(Backslash, `\`, `a\b\c`, `0\1`),
	inside(Dollar, "$(", "a$(b)$(c)", "$(0)"),
	inside(Backtick, "`", "a`b`", "`0`"),
	inside(Semicolon, ";", "a;b;c", "0;1"),
	inside(Ampersand, "&", "a&&b&&c", "0&1"),
	inside(Pipe, "|", "a|b|c", "0|1"),
	inside(Newline, "\n", "a\nb\nc", "0\n1"),
	inside(Parenthesis, "(", "a(b(c))", "(0)"),
	inside(DoubleQuote, `"`, `a"b"c`, `0"1`),
	inside(SingleQuote, "'", "a'b'c", "0'1"),
	inside(ShellQuote, "'", "a'b'c", "0'1"),
	{Dash, "-", `^-`, []string{"-a", "--b=0"}},
	inside(Space, " ", "a b c", "0 1"),
	inside(Letter, "a", "a", "aa"),
}

// Concerns returns every hazard that belongs to a kind of sink which a guard of these hazards is for:
// a search for ".." is meant to guard a path, though it lets "/etc/passwd" through.
func (s Set) Concerns() (concerned Set) {
	for _, family := range []Set{Path, Shell, Script, Host, Dash} {
		// Code mostly looks for a line break or a leading slash to choose between cases.
		if s.Has(family &^ (Newline | Absolute)) {
			concerned |= family
		}
	}
	return concerned
}

// Has reports whether the two sets overlap.
func (s Set) Has(other Set) bool { return s&other != 0 }

// Example returns the text of the first hazard in the set.
func (s Set) Example() string {
	for _, k := range kinds {
		if s.Has(k.hazard) {
			return k.needs
		}
	}
	return ""
}

// Caught returns the hazards of which a test recognises every sample.
func Caught(test func(sample string) bool) Set {
	var caught Set
	for _, k := range kinds {
		if !slices.ContainsFunc(k.samples, func(sample string) bool { return !test(sample) }) {
			caught |= k.hazard
		}
	}
	return caught
}

// Spelt returns the hazards that can be written with an alphabet.
func Spelt(allows func(rune) bool) Set {
	var spelt Set
	for _, k := range kinds {
		if !strings.ContainsFunc(k.needs, func(r rune) bool { return !allows(r) }) {
			spelt |= k.hazard
		}
	}
	return spelt
}

// A Rewrite is what a replacement does to hazards.
type Rewrite struct {
	Removed Set
	// Escaped are given a backslash, which helps only where backslashes are escaped too.
	Escaped Set
	// Reforms says that parent segments are removed in a way that can leave or make others.
	Reforms bool
	// Doubles says that a quote is written twice, which is how SQL escapes it.
	Doubles bool
	// Quoting is how a single quote is written, if that is for a shell.
	Quoting string
	// Undecided says that the replacement could not be tried.
	Undecided bool
}

// nested are samples from which taking "../" out, once or throughout, leaves a parent segment.
var nested = []string{"....//a", "..././a", "../../a"}

// shellQuoting lists the two ways to write a single quote inside single quotes.
var shellQuoting = []string{`'\''`, `'"'"'`}

// Unquoted returns what a shell makes of a text inside single quotes.
func Unquoted(text string) string {
	for _, quoting := range shellQuoting {
		text = strings.ReplaceAll(text, quoting, "'")
	}
	return text
}

// Rewritten judges a replacement by what it makes of the samples.
func Rewritten(replace func(string) string) Rewrite {
	rewrite := Rewrite{Doubles: doublesQuote(replace)}
	if quote := replace("'"); slices.Contains(shellQuoting, quote) {
		rewrite.Quoting = quote
	}
	for _, k := range kinds {
		removed, escaped := true, true
		for _, sample := range k.samples {
			result := replace(sample)
			for _, quoting := range shellQuoting {
				if k.hazard == ShellQuote {
					result = strings.ReplaceAll(result, quoting, "")
				}
			}
			removed = removed && !k.isIn(result)
			escaped = escaped && !k.isIn(strings.ReplaceAll(result, `\`+k.needs[:1], ""))
		}
		switch {
		case removed, escaped && k.hazard == Backslash:
			rewrite.Removed |= k.hazard
		case escaped && !k.hazard.Has(ShellQuote|Path|Dash):
			rewrite.Escaped |= k.hazard
		}
	}
	climbs := func(sample string) bool { return hasParent(replace(sample)) }
	if !climbs("../a") && !rewrite.Removed.Has(Slash) && slices.ContainsFunc(nested, climbs) {
		// A pattern that strips leading segments is sound on a normalised path, where "...." is a name.
		rewrite.Reforms = true
		if replace("a/../b") != "a/../b" || climbs("../../a") {
			rewrite.Removed &^= Parent
		}
	}
	return rewrite
}

func (k kind) isIn(text string) bool {
	switch k.hazard {
	case LeadingParent, InnerParent:
		return hasParent(text)
	case Absolute, Dash:
		return strings.HasPrefix(text, k.needs)
	default:
		return strings.Contains(text, k.needs)
	}
}

func hasParent(path string) bool { return strings.Contains("/"+path+"/", "/../") }
