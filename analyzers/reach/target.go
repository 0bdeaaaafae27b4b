package reach

import (
	"cmp"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/shell"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// The placeholders in a target. What the user configures is "$NAME", "$argv" or "$config.key".
const (
	// Any is text that could not be determined.
	Any = capability.Any
	// Argument is chosen by the caller, within what a schema or a guard lets through.
	Argument = "<argument>"
	// PartlyChecked is a whole target whose guard could not be proved, or lets something unusual through.
	PartlyChecked = "<partly checked argument>"
	// Unchecked is a whole target that the caller chooses freely.
	Unchecked = "<unchecked argument>"
	// AnyClient is the host of whoever connects to a server that the code creates.
	AnyClient = "<any client>"
)

// listeners create a server.
var listeners = strings.Fields(`node:http.createServer node:http.Server node:https.createServer node:https.Server node:http2.createServer
	node:http2.createSecureServer node:net.createServer node:net.Server node:tls.createServer node:tls.Server`)

// IsUndetermined reports whether so little is known of a target that it could be any.
func IsUndetermined(target string) bool {
	return slices.Contains([]string{Any, "/" + Any, "./" + Any, "~/" + Any}, target) || strings.HasPrefix(target, Any+"/")
}

// HasPlaceholder reports whether part of a target is not constant.
func HasPlaceholder(target string) bool { return strings.ContainsAny(target, "*<$") }

// targetsOf names what a use in a body reaches, if anything.
func targetsOf(use *capability.Use, body *behavior.Body) (Kind, []string) {
	var kind Kind
	var target string
	switch use.Effect {
	case behavior.Requests:
		kind, target = Hosts, hostOf(use)
	case behavior.ReadsFile:
		kind, target = Reads, fileOf(use)
	case behavior.WritesFile:
		kind, target = Writes, fileOf(use)
	case behavior.RunsShell, behavior.RunsProgram:
		programs := programsOf(use)
		if exposed := exposedAs(use, body, behavior.ShellCommand, behavior.Program); exposed != "" {
			programs = append(slices.DeleteFunc(programs, func(name string) bool { return name == Argument }), exposed)
		}
		return Programs, programs
	default:
		kind, target = CDPMethods, use.CDPMethod()
	}
	switch exposed := exposedAs(use, body, behavior.FilePath, behavior.URLHost); {
	case exposed != "" && kind != CDPMethods:
		return kind, []string{exposed}
	case target == "":
		return kind, nil
	default:
		return kind, []string{target}
	}
}

// exposedAs returns the placeholder for a use at which an argument can do harm as one of some sinks, or "".
func exposedAs(use *capability.Use, body *behavior.Body, sinks ...behavior.Sink) (placeholder string) {
	if !isChosen(use.Target) {
		return ""
	}
	for _, exposure := range body.Exposures {
		switch {
		case !slices.Contains(sinks, exposure.Sink) || exposure.Use.Site.Span() != use.Site.Span():
		case exposure.Undecided, exposure.Marginal:
			placeholder = PartlyChecked
		default:
			return Unchecked
		}
	}
	return placeholder
}

func hostOf(use *capability.Use) string {
	host := use.Scope.String()
	if host != Any {
		return host
	}
	// "https://" + host + "/v1", or base + "/v1".
	url := spell(use.Target, Argument)
	for _, scheme := range []string{"https://", "http://", "wss://", "ws://"} {
		url = strings.TrimPrefix(url, scheme)
	}
	host, _, _ = strings.Cut(url, "/")
	if strings.HasPrefix(host, "$") || strings.HasPrefix(host, Argument) {
		return strings.TrimSuffix(strings.TrimSuffix(host, Any), ":")
	}
	return Any
}

// fileOf returns "" for a file of the package's own.
func fileOf(use *capability.Use) string {
	place, spelt := use.Scope.String(), spell(use.Target, Argument)
	folder, isOpen := strings.CutSuffix(place, Any)
	switch {
	case place == Any && (spelt == tsextract.Root || strings.HasPrefix(spelt, tsextract.Root+"/")):
		// While it loads, the package's folder is also the working directory.
		return relative(spelt)
	case place == Any && strings.HasPrefix(spelt, Argument):
		return Argument
	case place == Any && strings.HasPrefix(spelt, "$"):
		return spelt
	case strings.HasPrefix(place, "./../"):
		return place[len("./"):]
	case place != Any && isOpen && isChosen(use.Target):
		return folder + Argument
	default:
		return place
	}
}

// relative writes a path that starts at the package's folder from ".".
func relative(name string) string {
	name = path.Clean("." + strings.TrimPrefix(name, tsextract.Root))
	if first, _, _ := strings.Cut(name, "/"); first == "." || first == ".." {
		return name
	}
	return "./" + name
}

// fileInPackage returns the name within the package of a constant path that starts from its folder or
// from a module's, as in join(__dirname, "../package.json"). It is "." for any other.
func fileInPackage(use *capability.Use) string {
	spelt, name := spell(use.Target, Argument), "."
	if rest, isJoined := strings.CutPrefix(spelt, Any+"/"); isJoined && len(use.Target.Pieces) > 0 {
		if module := use.Site.Span().File; module != nil && slices.Contains([]string{"__dirname", "import.meta.dirname"}, use.Target.Pieces[0].Path) {
			name = path.Join(path.Dir(module.Path), rest)
		}
	} else if strings.HasPrefix(spelt, tsextract.Root+"/") {
		name = relative(spelt)
	}
	if !filepath.IsLocal(name) {
		return "."
	}
	return path.Clean(name)
}

// programsOf returns the program that is started, or each that a shell's command line calls.
func programsOf(use *capability.Use) (programs []string) {
	if use.Effect == behavior.RunsProgram {
		return []string{program(spell(use.Target, Argument))}
	}
	const word = "__argument__" // to a shell, Argument is two redirections
	for _, call := range shell.Parse(spell(use.Target, word)) {
		programs = append(programs, program(strings.ReplaceAll(call.Words[0], word, Argument)))
	}
	return programs
}

func program(name string) string {
	if strings.HasPrefix(name, tsextract.Root+"/") {
		return relative(name)
	}
	return cmp.Or(strings.TrimSpace(name), Any)
}

func isChosen(text behavior.Shape) bool {
	return slices.ContainsFunc(text.Pieces, func(piece behavior.Piece) bool { return piece.Path == behavior.Arguments })
}

// spell writes a text with a placeholder for each piece that is not constant.
func spell(text behavior.Shape, argument string) string {
	pieces := text.Pieces
	if text.Kind != behavior.Text {
		pieces = []behavior.Piece{{Path: cmp.Or(text.Path, behavior.Unknown)}}
	}
	var spelt strings.Builder
	previous := ""
	for _, piece := range pieces {
		part := piece.Constant
		if piece.Path != "" {
			part = placeholder(piece.Path, argument)
		}
		if part != Any || previous != Any {
			spelt.WriteString(part)
		}
		previous = part
	}
	return spelt.String()
}

func placeholder(origin behavior.Path, argument string) string {
	holder, name := behavior.Split(origin)
	switch {
	case origin == behavior.Arguments:
		return argument
	case strings.HasPrefix(origin, "process.argv"):
		return "$argv"
	case origin == "node:os.homedir()", origin == "process.env.HOME":
		return "~"
	case name == behavior.Unknown, strings.HasSuffix(name, "()"):
		return Any
	case holder == "process.env":
		return "$" + name
	case holder == "ctx.config", holder == behavior.HostConfig:
		return "$config." + name
	default:
		return Any
	}
}

func variable(name string) string { return strings.Replace(name, behavior.Unknown, Any, 1) }
