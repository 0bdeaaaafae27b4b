package diff

import (
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

// hints are the annotations by which a client decides whether to ask its user. Each promises something when it
// has this value, and the protocol's default is the other.
var hints = []struct {
	name    string
	promise bool
	// ifWrites marks a hint that means nothing on a read-only tool.
	ifWrites bool
}{
	{"readOnlyHint", true, false}, {"destructiveHint", false, true}, {"idempotentHint", true, true}, {"openWorldHint", false, false},
}

// compareHints counts as wider both a promise that is withdrawn and a warning that is: after the first a tool
// may do more, and after the second a client asks less.
func compareHints(s subject, was, is *inventory.Item) (changes []Change) {
	olds, news := parse(was.Annotations), parse(is.Annotations)
	staysReadOnly := olds.Get("readOnlyHint").IsTrue() && news.Get("readOnlyHint").IsTrue()
	changesFiles := is.Review != nil && len(is.Review.Writes) > 0
	for _, hint := range hints {
		old, now := olds.Get(hint.name), news.Get(hint.name)
		promises := func(value *jsontree.Value) bool { return jsontree.Equal(value, jsontree.NewBool(hint.promise)) }
		impact, consequence := Compatible, ""
		switch {
		case jsontree.Equal(old, now):
			continue
		case hint.ifWrites && staysReadOnly:
		case promises(old) && (!hint.ifWrites || !news.Get("readOnlyHint").IsTrue()):
			impact, consequence = Wider, ", so it promises less"
		case promises(now) && old != nil:
			impact, consequence = Wider, ", so clients may stop asking before a call"
		case promises(now) && hint.name == "readOnlyHint" && changesFiles:
			impact, consequence = Wider, ", though it writes files"
		}
		changes = append(changes, s.change(impact, Changed, fmt.Sprintf("changes %s from %s to %s%s", hint.name, stated(old), stated(now), consequence)))
	}
	return changes
}

func stated(hint *jsontree.Value) string {
	if hint == nil {
		return "unset"
	}
	return hint.JSON()
}
