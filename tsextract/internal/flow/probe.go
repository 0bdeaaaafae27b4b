package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// probe evaluates an expression that is allowed to be missing.
func (in *interpreter) probe(expression ast.Expression) value {
	outer := in.probed
	in.probed = syntax.Unwrap(expression)
	result := in.evaluate(expression)
	in.probed = outer
	in.noteProbed(result)
	return result
}

// noteProbed notes that the code has looked whether a part of a context exists: if (ctx.tab). Code that
// looks is trusted to act on the answer, whichever way the test went.
func (in *interpreter) noteProbed(v value) {
	for _, a := range v {
		if a.kind == opaqueKind && mayBeAbsent(a.api.path) {
			in.learn(&facts{probed: []behavior.Path{probedPart(a.api.path)}})
		}
	}
}

func (in *interpreter) isProbed(path behavior.Path) bool {
	return mayBeAbsent(path) && slices.Contains(in.state.facts.orNone().probed, probedPart(path))
}

// probedPart treats the tab, the session and its domains as one, since they come and go together.
func probedPart(path behavior.Path) behavior.Path {
	if domain, ok := strings.CutPrefix(path, behavior.Session+"."); path == behavior.Tab || ok && slices.Contains(cdpDomains, domain) {
		return behavior.Session
	}
	return path
}

func mayBeAbsent(path behavior.Path) bool {
	root := behavior.RootOf(path)
	return (root == behavior.Context && path != root || root == behavior.Tab || root == behavior.Session) && isHosted(path) && !isSetting(path)
}

// isChoice reports whether a value may be one of several things.
func (v value) isChoice() bool { return len(v) > 1 && len(v.withoutNullish()) > 1 }

// noteChoice takes the code to know which of several things a value is.
func (in *interpreter) noteChoice(v value) {
	if v.isChoice() {
		in.noteProbed(v)
	}
}

func (in *interpreter) read(read *behavior.Read, at ast.Node) {
	if at != nil {
		known := in.state.facts.orNone()
		read.Site, read.Optional, read.Tools = in.site(at), in.probed == at, known.tools
		read.Guarded, read.Conditional = in.isProbed(read.Of), len(known.settings) > 0
		in.frame.body.Reads = append(in.frame.body.Reads, read)
	}
}

func (in *interpreter) write(of behavior.Path, name string, at ast.Node) {
	in.frame.body.Writes = append(in.frame.body.Writes, &behavior.Read{Of: of, Name: name, Site: in.site(at), Tools: in.state.facts.orNone().tools})
}

// groupReads marks the reads of this call, from an index on, as the operands of one choice.
func (in *interpreter) groupReads(first int, choice ast.Node) {
	for _, read := range in.frame.body.Reads[first:] {
		read.Choice = syntax.Start(choice)
	}
}
