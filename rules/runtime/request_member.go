package runtime

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// requestWords are what authors take the members of a request's params to be called.
var requestWords = map[string]string{
	"args": "arguments", "input": "arguments", "params": "arguments", "parameters": "arguments",
	"tool": "name", "toolName": "name", "prompt": "name", "url": "uri",
}

// wrongRequestMember judges a low-level handler's read of something that flow analysis has not put in its
// request. Clients and middleware may add anything, so it counts only if it stands for a member that is there.
func wrongRequestMember(pass *rule.Pass, trail *behavior.Trail, read *behavior.Read) (rule.Problem, bool) {
	root, members := trail.Root, []string{"name", "arguments"}
	if root.Definition.Kind == model.Resource {
		members = []string{"uri"}
	}
	declared, _ := declaredArguments(rule.Get(pass, analyzers.Served).Of(root.Definition))
	holder, meant := "request.params", ""
	if read.Of == behavior.Request {
		holder = "request"
	}
	switch {
	case slices.Contains(declared, read.Name) && !slices.Contains([]string{"id", "method", "task"}, read.Name):
		meant = "request.params.arguments." + read.Name
	case slices.Contains(members, read.Name):
		meant = "request.params." + read.Name
	case slices.Contains(members, requestWords[read.Name]):
		meant = "request.params." + requestWords[read.Name]
	case read.Of == behavior.Request && suggest.Nearest(read.Name, []string{"params"}) != "":
		meant = "request.params"
	case suggest.Nearest(read.Name, members) != "":
		meant = "request.params." + suggest.Nearest(read.Name, members)
	}
	// Code that is written for several clients reads the right member too: params.arguments ?? params.args.
	isFallback := (read.Optional && strings.HasSuffix(meant, "arguments") || read.Choice != 0) && (len(declared) == 0 || root.ForwardsArguments || len(root.ArgumentReads()) > 0)
	return rule.Problem{
		Span:    read.Site.Span(),
		Message: fmt.Sprintf("%s reads %q from %s, which has no such member", root, read.Name, holder),
		Help:    "read " + meant,
	}, meant != "" && !isFallback
}
