package exposure

import (
	"cmp"
	"fmt"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// A flaw is the wording for what is wrong with a guard.
type flaw struct {
	how  string // in the message, after the sink
	step string // at the guard
	help string // when empty, the sink's
}

var flaws = map[behavior.Flaw]flaw{
	behavior.Unguarded: {how: "unchecked"},
	behavior.OtherValue: {
		"past a check of another value", "this checks a different argument", "",
	},
	behavior.FirstWord: {
		"past a test of its first word", "a statement that begins this way can still write", "",
	},
	behavior.DenyList: {
		"past a list of forbidden hosts", "every other name passes, also one that leads to the same address", "",
	},
	behavior.WholeURL: {
		"past a test of an address that is given the whole URL", "a URL is never an address, so this lets every one pass",
		"compare the URL's origin with those that are allowed or, failing that, test the address that its host name resolves to",
	},
	behavior.Unanchored: {
		"past a pattern that is not anchored", "any text may stand beside what this matches",
		"anchor the pattern with ^ and $, and without the m flag",
	},
	behavior.Ignored: {
		"even when its check fails", "the code goes on when this check fails", "throw or return when the check fails",
	},
	behavior.Unawaited: {
		"past a check that is not awaited", "this gives a promise, which always counts as true", "await the check",
	},
	behavior.Unresolved: {
		`past a prefix test of a path that may still hold ".."`, `a path can start with the root and then climb out of it`,
		"apply path.resolve first, then test for the root plus path.sep",
	},
	behavior.AfterResolving: {
		`past a search for ".." that comes after resolving`, `resolving has already applied every ".."`,
		"test that the resolved path starts with the root plus path.sep",
	},
	behavior.BarePrefix: {
		"past a prefix test without a separator", "a sibling whose name starts the same way passes too",
		"test for the root plus path.sep",
	},
	behavior.EscapesEscapable: {
		"with its quotes escaped but not its backslashes", "a backslash before the quote undoes this", "",
	},
	behavior.StrippedOnce: {
		`with "../" stripped in a single pass`, `this leaves "../" of text such as "....//"`,
		"refuse the value rather than repair it, or use path.basename",
	},
	behavior.BeforeDecoding: {
		"after a check that comes before decoding", "this sees the text while it is still encoded", "decode first, then check",
	},
	behavior.Swallowed: {
		"because a catch swallows its check's denial", "the denial that this leads to is caught, and the code goes on",
		"move the check out of the try block, or throw the denial again",
	},
	behavior.SwallowedLink: {
		"because a catch swallows the denial of a symbolic link", "the denial that this leads to is caught, and the code goes on",
		`handle only the code "ENOENT" in the catch, and throw anything else again`,
	},
}

// undecided is the wording for a guard that is neither proved nor refuted.
var undecided = map[behavior.Flaw]flaw{
	behavior.Insufficient: {
		"past a check whose effect cannot be followed", "it is not clear that this stops what does the harm",
		"read the check; to have it proved, test the value in the package's own code, and throw or return as soon as that fails",
	},
	behavior.Optional: {
		"past a check that depends on a setting", "this runs only under some settings", "make the check by default, and let a setting turn it off",
	},
	behavior.AddressOnly: {
		"past a test for private addresses", "a name can resolve to a private address, and a public host can redirect to one",
		`test the address that is connected to, and pass redirect: "error" or test each redirect`,
	},
}

func flawOf(route *behavior.Route) flaw {
	isURL := route.Sink == behavior.URLHost || route.Sink == behavior.Navigation
	switch {
	case route.Undecided:
		return cmp.Or(undecided[route.Flaw], undecided[behavior.Insufficient])
	case route.Flaw == behavior.BarePrefix && isURL:
		return flaw{"past a test of only part of the host name", "a look-alike host passes too", "parse the URL, and compare its whole origin or host name"}
	case flaws[route.Flaw] == flaw{}, route.Flaw != behavior.Unguarded && !fits(route):
		return flaw{how: fmt.Sprintf("past a guard that lets %q through", route.Passes), step: fmt.Sprintf("this does not stop %q", route.Passes)}
	default:
		return flaws[route.Flaw]
	}
}

// fits reports whether repairing the flaw would protect the sink: no test of a path protects a shell.
func fits(route *behavior.Route) bool {
	switch route.Flaw {
	case behavior.Unresolved, behavior.AfterResolving, behavior.BarePrefix:
		return route.Sink == behavior.FilePath || route.Sink == behavior.Program
	case behavior.StrippedOnce:
		return route.Sink == behavior.FilePath || route.Sink == behavior.Program || route.Sink == behavior.URLPath
	default:
		return true
	}
}
