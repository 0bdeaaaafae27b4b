package node

import (
	"path"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
)

// A Base is what a path in the code starts from.
type Base uint8

// The bases.
const (
	UnknownBase      Base = iota
	Relative              // a string that the code spells
	ModuleFile            // import.meta.url, __dirname and their kin
	WorkingDirectory      // process.cwd()
	StartedScript         // process.argv[1]
)

// A Path is the value of an expression that makes a path or a file URL.
type Path struct {
	Base Base
	// Rest follows the base: "/../data" is a folder beside the module. IsPartial says that more follows.
	Rest      string
	IsPartial bool
	IsURL     bool
}

// From returns the file that a path from ModuleFile names, given the module's name.
func (p Path) From(module string) string { return path.Join(module, p.Rest) }

func (p Path) plus(next Path, separator string) Path {
	switch {
	case p.IsPartial:
	case p.Base == Relative && (p.Rest == "" || p.Rest == "file://"):
		next.IsURL = next.IsURL || p.Rest != ""
		return next
	case next.Base == Relative:
		p.Rest, p.IsPartial = p.Rest+separator+next.Rest, next.IsPartial
	default:
		p.IsPartial = true
	}
	return p
}

// Paths evaluates the path expressions of one file, through its constants. Unlike a run in the sandbox
// it works on build output that is never run, and keeps apart the bases that coincide there.
type Paths struct {
	bindings  func() map[string][]js.Token
	constants map[string]Path
	depth     int
}

// maxDepth bounds the nesting of expressions and constants.
const maxDepth = 32

// PathsIn returns the evaluator for a file.
func PathsIn(file *js.File) *Paths {
	return &Paths{bindings: sync.OnceValue(func() map[string][]js.Token { return bindingsIn(file) }), constants: map[string]Path{}}
}

// At returns the value of the expression that starts at a token, as far as a test or a separator.
func (p *Paths) At(start js.Token) Path {
	value, _ := p.expression(start)
	return value
}

// expression also returns the token after it.
func (p *Paths) expression(t js.Token) (Path, js.Token) {
	if p.depth == maxDepth {
		return Path{}, js.Token{}
	}
	p.depth++
	defer func() { p.depth-- }()
	isSetting := t.Starts("process", ".", "env")
	value, t := p.operand(t)
	for t.Is("+") {
		var next Path
		next, t = p.operand(t.Next())
		value = value.plus(next, "")
	}
	switch {
	case t.Is("||", "??") && isSetting: // the default is what most users get
		return p.expression(t.Next())
	case t.Is("||", "??"):
		_, t = p.expression(t.Next())
	case t.Is("?"):
		return Path{}, t
	}
	return value, t
}

// operand reads a primary expression with its members and calls.
func (p *Paths) operand(t js.Token) (Path, js.Token) {
	value, t := p.primary(t)
	for {
		switch {
		case t.Is("!"):
			t = t.Next()
		case t.Starts(".", "href"):
			t = t.Skip(2)
		case t.Starts(".", "toString", "(", ")"):
			t = t.Skip(4)
		case t.Starts(".", "pathname"):
			value.IsURL, t = false, t.Skip(2)
		case t.Is(".", "?."):
			value, t = Path{}, t.Skip(2)
		case t.Is("(", "["):
			value, t = Path{}, t.Closer().Next()
		default:
			return value, t
		}
	}
}

func (p *Paths) primary(t js.Token) (Path, js.Token) {
	switch {
	case t.Kind() == js.String:
		return Path{Base: Relative, Rest: t.Value()}, t.Next()
	case t.Kind() == js.Template:
		return p.template(t)
	case t.Is("(") && t.Next().Text() == "0" && t.Closer().Next().Is("("): // (0, path_1.join)(…), as tsc writes
		return p.call(t.Closer().Previous().Text(), t.Closer().Next())
	case t.Is("("):
		return p.At(t.Next()), t.Closer().Next()
	case t.Starts("import", ".", "meta", "."):
		members := map[string]Path{"url": {Base: ModuleFile, IsURL: true}, "filename": {Base: ModuleFile}, "dirname": {Base: ModuleFile, Rest: "/.."}}
		return members[t.Skip(4).Text()], t.Skip(5)
	case t.Starts("process", ".", "argv", "[") && t.Skip(4).Text() == "1":
		return Path{Base: StartedScript}, t.Skip(6)
	case t.Is("new"):
		t = t.Next()
	}
	last := t
	for last.Next().Is(".") && last.Skip(2).Kind() == js.Name {
		last = last.Skip(2)
	}
	if last.Next().Is("(") && !last.Is("toString") {
		return p.call(last.Text(), last.Next())
	}
	if last.Span() != t.Span() && !last.Is("href", "toString", "pathname") { // a member, such as process.env.HOME
		return Path{}, t.Next()
	}
	return p.variable(t), t.Next()
}

func (p *Paths) template(piece js.Token) (Path, js.Token) {
	value := Path{Base: Relative}
	for {
		text, isOpen := strings.CutSuffix(piece.Text()[1:], "${")
		value = value.plus(Path{Base: Relative, Rest: strings.TrimSuffix(text, "`")}, "")
		if !isOpen || piece.Closer().Kind() != js.Template {
			return value, piece.Next()
		}
		value, piece = value.plus(p.At(piece.Next()), ""), piece.Closer()
	}
}

// call goes by the function's name alone: given a path from a known base, what else could it be?
func (p *Paths) call(name string, opener js.Token) (Path, js.Token) {
	after, items := opener.Closer().Next(), opener.Items()
	if len(items) == 0 {
		if name == "cwd" {
			return Path{Base: WorkingDirectory}, after
		}
		return Path{}, after
	}
	switch name {
	case "join", "resolve":
		value := p.At(items[0])
		if value.Base == Relative && len(items) == 1 && opener.Skip(-2).Is(".") && !strings.Contains(strings.ToLower(opener.Skip(-3).Text()), "path") {
			return Path{}, after // parts.join("/") or require.resolve("a")
		}
		for _, item := range items[1:] {
			next := p.At(item)
			if name == "resolve" && (next.Base > Relative || strings.HasPrefix(next.Rest, "/")) {
				value = next
			} else {
				value = value.plus(next, "/")
			}
		}
		if name == "resolve" && value.Base == Relative && !strings.HasPrefix(value.Rest, "/") {
			value.Base, value.Rest = WorkingDirectory, "/"+value.Rest
		}
		return value, after
	case "dirname":
		return p.At(items[0]).plus(Path{Base: Relative, Rest: ".."}, "/"), after
	case "normalize", "fileURLToPath", "pathToFileURL", "URL":
		value := p.At(items[len(items)-1])
		if name == "URL" && len(items) == 2 {
			if !strings.HasSuffix(value.Rest, "/") {
				value = value.plus(Path{Base: Relative, Rest: ".."}, "/")
			}
			value = value.plus(p.At(items[0]), "/")
		}
		value.IsURL = strings.HasSuffix(name, "URL")
		return value, after
	}
	return Path{}, after
}

func (p *Paths) variable(use js.Token) Path {
	if use.Kind() != js.Name {
		return Path{}
	}
	name := use.Text()
	switch bindings := p.bindings()[name]; {
	case len(bindings) == 0 && name == "__filename":
		return Path{Base: ModuleFile}
	case len(bindings) == 0 && name == "__dirname":
		return Path{Base: ModuleFile, Rest: "/.."}
	case len(bindings) == 1 && isSecondOfArgv(bindings[0]):
		return Path{Base: StartedScript}
	case len(bindings) != 1 || !bindings[0].Previous().Is(declarers...) || !isInScope(bindings[0], use):
		return Path{}
	}
	if _, isKnown := p.constants[name]; !isKnown {
		p.constants[name] = Path{} // for a constant that names itself
		equals := p.bindings()[name][0].Next()
		if equals.Is(":") {
			equals = equals.Skip(2)
		}
		if equals.Is("=") {
			p.constants[name] = p.At(equals.Next())
		}
	}
	return p.constants[name]
}

// isSecondOfArgv is for const [, script] = process.argv.
func isSecondOfArgv(name js.Token) bool {
	pattern := name.Opener()
	isSecond := name.Previous().Is(",") && (name.Skip(-2).Is("[") || name.Skip(-3).Is("["))
	return isSecond && pattern.Previous().Is(declarers...) && pattern.Closer().Next().Starts("=", "process", ".", "argv") && !pattern.Closer().Skip(5).Is(".")
}

var declarers = []string{"const", "let", "var"}

// bindingsIn returns, by name, each place at which a variable gets a value: a declaration, an assignment
// or a parameter. A name with just one is a constant, whatever the scopes are.
func bindingsIn(file *js.File) map[string][]js.Token {
	bindings := map[string][]js.Token{}
	for t := range file.Tokens() {
		if t.Kind() != js.Name || t.IsMember() {
			continue
		}
		opener := t.Opener()
		isParameter := t.Previous().Is("(", ",") && opener.Is("(") && opener.Closer().Next().Is("{", "=>", ":") && !opener.Previous().Is("if", "while")
		if isParameter || isSecondOfArgv(t) || t.Previous().Is(declarers...) || t.Next().Is("=", "+=", "=>") {
			bindings[t.Text()] = append(bindings[t.Text()], t)
		}
	}
	return bindings
}

func isInScope(declaration, use js.Token) bool {
	block := declaration.Opener()
	return block.Kind() == js.None || block.Through(block.Closer()).Contains(use.Span())
}
