package capability

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

// recovered names the method of a context that was lost track of by the member that holds it, as in
// "?.extension.showThought". The two names together leave no doubt.
func recovered(api behavior.Path) behavior.Path {
	receiver, method := behavior.Split(api)
	switch _, member := behavior.Split(receiver); member {
	case behavior.Tab:
		return member + "." + method
	case "extension", "storage", "desktop":
		return behavior.Context + "." + member + "." + method
	default:
		return api
	}
}

// startsWith reports whether a path is another, or leads through it.
func startsWith(api, start behavior.Path) bool {
	rest, ok := strings.CutPrefix(api, start)
	return ok && (rest == "" || rest[0] == '.' || rest[0] == '(')
}
