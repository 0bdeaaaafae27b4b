package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/bind/syntax"
)

// existenceMark begins the subject of a check which says that the code has looked whether a part of
// a context exists. Code that looks is trusted to act on the answer, whichever way the test went.
const existenceMark = "\x00exists "

// existenceSubject treats the tab, the session and its domains as one, since they come and go together.
func existenceSubject(path behavior.Path) subject {
	if domain, ok := strings.CutPrefix(path, behavior.Session+"."); path == behavior.Tab || ok && slices.Contains(cdpDomains, domain) {
		path = behavior.Session
	}
	return subject{name: existenceMark + path}
}

func mayBeAbsent(path behavior.Path) bool {
	root := behavior.RootOf(path)
	return (root == behavior.Context && path != root || root == behavior.Tab || root == behavior.Session) && isHosted(path) && !isSetting(path)
}

func (in *interpreter) noteExistence(v value) {
	for _, a := range v {
		if a.kind == opaqueKind && mayBeAbsent(a.api.path) {
			in.learn(checks{{subject: existenceSubject(a.api.path), cleared: 1}})
		}
	}
}

// noteChoice reports whether a value may be one of several things. The code may well know which.
func (in *interpreter) noteChoice(v value) bool {
	if len(v) < 2 || len(withoutNullish(v)) < 2 {
		return false
	}
	in.noteExistence(v)
	return true
}

func (in *interpreter) isGuarded(path behavior.Path) bool {
	return mayBeAbsent(path) && in.state.checks.find(existenceSubject(path)) >= 0
}

// existence hashes what has been looked for, in any order.
func (c checks) existence() (sum uint64) {
	for _, entry := range c {
		if strings.HasPrefix(entry.name, existenceMark) {
			var hash uint64
			mix(&hash, entry.name)
			sum += hash
		}
	}
	return sum
}

// groupReads marks the reads of this call, from an index on, as the operands of one choice.
func (in *interpreter) groupReads(first int, choice ast.Node) {
	reads := in.frame.body.Reads
	for _, read := range reads[min(first, len(reads)):] {
		read.Choice = syntax.Start(choice)
	}
}
