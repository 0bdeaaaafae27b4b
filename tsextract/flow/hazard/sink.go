package hazard

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// Blank stands, in the text before a value, for a part that is not known.
const Blank = "\x00"

// A Harm is what a value can do at a sink. It is none when By is empty.
type Harm struct {
	Sink     behavior.Sink
	By       Set
	Marginal bool
}

// At judges a value that follows some text in the target of an effect. Restarts says that an absolute
// path in it replaces that text, as in path.resolve.
func At(effect behavior.Effect, before string, held Set, restarts bool) Harm {
	switch effect {
	case behavior.ReadsFile, behavior.WritesFile:
		return Harm{Sink: behavior.FilePath, By: inPath(before, restarts, held)}
	case behavior.RunsProgram:
		return Harm{Sink: behavior.Program, By: inPath(before, restarts, held)}
	case behavior.LoadsModule:
		return Harm{Sink: behavior.ModuleName, By: inPath(before, restarts, held)}
	case behavior.RunsShell:
		by := held & inShell[openQuote(before)]
		return Harm{Sink: behavior.ShellCommand, By: by, Marginal: by == Newline}
	case behavior.Evaluates:
		return Harm{Sink: behavior.HostCode, By: inCode(before, held)}
	case behavior.ScriptsPage:
		return Harm{Sink: behavior.PageScript, By: inCode(before, held)}
	case behavior.Requests:
		return inURL(before, held)
	case behavior.Navigates:
		if harm := inURL(before, held); harm.Sink == behavior.URLHost {
			return Harm{Sink: behavior.Navigation, By: harm.By}
		}
	}
	return Harm{}
}

// inPath lets a lone ".." pass: it names a folder, and no file in it.
func inPath(before string, restarts bool, held Set) Set {
	switch {
	case !held.Has(Slash):
		return 0
	case before == "" || restarts:
		return held & (Parent | Absolute)
	case strings.Trim(before, "/") == "":
		return Slash
	default:
		return held & Parent
	}
}

// inShell and inScript say what is live inside each kind of quote, and outside any.
var (
	inShell = map[byte]Set{
		0:    Dollar | Backtick | Semicolon | Ampersand | Pipe | Newline,
		'`':  Dollar | Backtick | Semicolon | Ampersand | Pipe | Newline,
		'"':  Dollar | Backtick | DoubleQuote,
		'\'': ShellQuote,
	}
	inScript = map[byte]Set{0: Parenthesis, '"': DoubleQuote, '\'': SingleQuote, '`': Backtick | Dollar}
)

// inCode lets arithmetic pass: without letters it names nothing to call.
func inCode(before string, held Set) Set {
	if !held.Has(Letter) {
		return 0
	}
	return held & inScript[openQuote(lastLine(before))]
}

// openQuote returns the quote that is open at the end of some code, or 0.
func openQuote(code string) (open byte) {
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c == '\\':
			i++
		case c == open:
			open = 0
		case open == 0 && (c == '"' || c == '\'' || c == '`'):
			open = c
		}
	}
	return open
}

// lastLine keeps a stray quote in a comment or a regular expression from misleading further down.
func lastLine(script string) string { return script[strings.LastIndexByte(script, '\n')+1:] }

func inURL(before string, held Set) Harm {
	_, authority, hasScheme := strings.Cut(before, "://")
	switch {
	case strings.ContainsAny(before, "?#"):
		return Harm{}
	case before == "", hasScheme && authority == "" && held.Has(Slash):
		return Harm{Sink: behavior.URLHost, By: held & Host}
	case hasScheme && !strings.Contains(authority, "/") && (!held.Has(Slash) || strings.HasSuffix(authority, ":")):
		return Harm{} // a label of the host, or its port
	case held.Has(Parent) && held.Has(Slash|Query):
		return Harm{Sink: behavior.URLPath, By: held & Parent}
	default:
		return Harm{}
	}
}

// Origin returns the start of a URL through the slash after its host, or all of one that has no path.
// It returns "" for other text.
func Origin(url string) string {
	scheme, rest, ok := strings.Cut(url, "://")
	if !ok || strings.ContainsAny(scheme, " /"+Blank) {
		return ""
	}
	if end := strings.IndexAny(rest, "/?#"); end >= 0 {
		return url[:len(scheme)+len("://")+end+1]
	}
	return url
}

// Context returns the shortest text after which a value stands as it does after before: in a query,
// or inside quotes.
func Context(before string) (marks string) {
	if strings.ContainsAny(before, "?#") {
		marks = "?"
	}
	return marks + Quote(before)
}

// Quote returns the quote that some text leaves open, or "".
func Quote(before string) string {
	if quote := openQuote(before); quote != 0 {
		return string(rune(quote))
	}
	return ""
}

// Requoted reports whether JSON, whose opening quote ends before, has been put inside other quotes.
// Anywhere else in a script it is safe, whatever quotes a comment or a pattern seems to leave open.
func Requoted(before string) bool {
	outer := strings.TrimSuffix(before, `"`)
	return outer != "" && outer[len(outer)-1] == openQuote(lastLine(outer))
}

// Between returns the shortest text that leads from inside one quote to inside another. Either may be "".
func Between(open, wanted string) string {
	if open == wanted {
		return ""
	}
	return open + wanted
}
