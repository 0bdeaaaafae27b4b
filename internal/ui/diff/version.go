package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
)

// checkVersion asks whether the ranges that users write would take the changes unawares.
func checkVersion(before, after string, changes []Change) []Change {
	if !npm.IsVersion(before) || !npm.IsVersion(after) {
		return nil
	}
	has := func(impacts ...Impact) bool {
		return slices.ContainsFunc(changes, func(change Change) bool { return slices.Contains(impacts, change.Impact) })
	}
	// A prerelease promises nothing.
	within := func(operator string) bool {
		allowed, ok := npm.ParseRange(operator + before)
		return ok && !strings.Contains(before, "-") && allowed.Allows(npm.Release(after))
	}
	var message string
	switch order := npm.Compare(before, after); {
	case order > 0:
		message = fmt.Sprintf("the version goes back from %s to %s", before, after)
	case has(Breaking, Wider) && within("^"):
		part := "major"
		if strings.HasPrefix(before, "0.") {
			part = "minor"
		}
		message = fmt.Sprintf("%s is too small a version bump: ^%s takes it unasked, so a breaking change or a wider permission needs a new %s version", after, before, part)
	case has(Addition) && within("~") && !strings.HasPrefix(before, "0."):
		message = fmt.Sprintf("%s is too small a version bump from %s: an addition needs a new minor version", after, before)
	case has(Breaking, Wider, Addition, Compatible) && order == 0:
		message = fmt.Sprintf("the version is still %s, and npm accepts each version only once", after)
	default:
		return nil
	}
	return []Change{{Impact: Misleading, Kind: "version", Message: message}}
}
