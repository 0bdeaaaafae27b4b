package hazard

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// Blank stands for a part that is not known, where a text is spelt out. It is Unicode's object
// replacement character, which is meant for that.
const Blank = "\uFFFC"

// A Position is where a value stands in the target of an effect.
type Position struct {
	// Before is the text in front of it.
	Before string
	// Restarts says that an absolute path in it replaces that text, as in path.resolve.
	Restarts bool
}

// A Harm is what a value can do at a sink. It is none when By is empty.
type Harm struct {
	Sink behavior.Sink
	By   Set
	// Marginal says that the usual attacks are stopped, and only an unusual one gets through.
	Marginal bool
}

// A grammar tells which of the hazards that a value holds are live at its position.
type grammar func(at Position, held Set) Harm

// grammarOf has a row for each effect whose target is a sink.
func grammarOf(effect behavior.Effect) grammar {
	switch effect {
	case behavior.ReadsFile, behavior.WritesFile:
		return harming(behavior.FilePath, inPath)
	case behavior.RunsProgram:
		return harming(behavior.Program, inPath)
	case behavior.PassesWords:
		return inWord
	case behavior.LoadsModule:
		return harming(behavior.ModuleName, inPath)
	case behavior.RunsShell:
		return inCommand
	case behavior.RunsRemoteShell:
		return inRemoteCommand
	case behavior.Evaluates:
		return harming(behavior.HostCode, inCode)
	case behavior.ScriptsPage:
		return harming(behavior.PageScript, inCode)
	case behavior.Requests:
		return inURL
	case behavior.CompilesPattern:
		return harming(behavior.Pattern, inPattern)
	case behavior.Queries:
		return inQuery
	case behavior.Navigates:
		return inAddressBar
	default:
		return nil
	}
}

// At judges a value in the target of an effect.
func At(effect behavior.Effect, at Position, held Set) Harm {
	if judge := grammarOf(effect); judge != nil {
		return judge(at, held)
	}
	return Harm{}
}

func harming(sink behavior.Sink, live func(Position, Set) Set) grammar {
	return func(at Position, held Set) Harm { return Harm{Sink: sink, By: live(at, held)} }
}

// inPath lets a lone ".." pass: it names a folder, and no file in it.
func inPath(at Position, held Set) Set {
	switch {
	case !held.Has(Slash):
		return 0
	case at.Before == "" || at.Restarts:
		return held & (Parent | Absolute)
	case strings.Trim(at.Before, "/") == "":
		return Slash
	default:
		return held & Parent
	}
}

// inWord is for execFile("git", ["log", revision]), where revision may be "--output=file".
func inWord(at Position, held Set) Harm {
	switch at.Before {
	case "":
		return Harm{Sink: behavior.ProgramOption, By: held & Dash}
	case "--": // `--${key}=${value}`
		return Harm{Sink: behavior.ProgramOption, By: held & Letter}
	default:
		return Harm{}
	}
}

func inCommand(at Position, held Set) Harm {
	by := held & inShell[openQuote(at.Before)]
	return Harm{Sink: behavior.ShellCommand, By: by, Marginal: by == Newline}
}

// inRemoteCommand is for a device, a container or another host, which may be there to run anything.
func inRemoteCommand(at Position, held Set) Harm {
	return Harm{Sink: behavior.RemoteCommand, By: inCommand(at, held).By &^ Newline}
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
func inCode(at Position, held Set) Set {
	if !held.Has(Letter) {
		return 0
	}
	return held & inScript[openQuote(lastLine(at.Before))]
}

// openQuote returns the quote that is open at the end of some code, or 0.
func openQuote(code string) byte { return QuoteAfter(0, code) }

// QuoteAfter returns the quote that is open after some more code, given the one that was. Either may be 0.
func QuoteAfter(open byte, code string) byte {
	for i := 0; i < len(code); i++ {
		switch c := code[i]; {
		case c > '`':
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

func inAddressBar(at Position, held Set) Harm {
	if harm := inURL(at, held); harm.Sink == behavior.URLHost {
		return Harm{Sink: behavior.Navigation, By: harm.By}
	}
	return Harm{}
}

func inURL(at Position, held Set) Harm {
	before := at.Before
	_, authority, hasScheme := strings.Cut(before, "://")
	switch {
	case strings.ContainsAny(before, "?#"):
		return Harm{}
	case before == "", before == "http:", before == "https:", hasScheme && authority == "" && held.Has(Slash):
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
	return marks + Between(0, openQuote(before))
}

// Requoted reports whether JSON, whose opening quote ends before, has been put inside other quotes.
// Anywhere else in a script it is safe, whatever quotes a comment or a pattern seems to leave open.
func Requoted(before string) bool {
	outer := strings.TrimSuffix(before, `"`)
	return outer != "" && outer[len(outer)-1] == openQuote(lastLine(outer))
}

// Between returns the shortest text that leads from inside one quote to inside another. Either may be 0.
func Between(open, wanted byte) string {
	if open == wanted {
		return ""
	}
	return strings.Trim(string([]byte{open, wanted}), "\x00")
}
