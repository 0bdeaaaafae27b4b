package inventory

import (
	"slices"
	"strings"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/toollist"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/text/hidden"
)

// A Review is what someone who vets a package wants to know first.
type Review struct {
	Grants []Grant `json:"grants"`
	Reach
	// Startup is the part of the reach that belongs to no item.
	Startup Reach   `json:"startup"`
	Context Context `json:"context"`
	// Digest identifies the package's own code that could not be followed, if there is any.
	Digest string `json:"digest,omitempty"`
}

// A Grant is a flag or one entry of a list, and how it compares with the code.
type Grant struct {
	Name   string            `json:"name"`
	Item   string            `json:"item,omitempty"`
	Status capability.Status `json:"status"`
}

// Context is the size, in UTF-16 units, of what the package puts before the model in every conversation.
type Context struct {
	Instructions    int `json:"instructions"`
	Tools           int `json:"tools"`
	EstimatedTokens int `json:"estimatedTokens"` // of both together
}

// Reviewed is Taken with what flow analysis adds. A workspace has no code, and so no review.
var Reviewed = analyzers.Share("review", "sum up what the package can do", review,
	append([]analyzers.Need{analyzers.Capabilities, analyzers.Flow, analyzers.Reach}, needs...)...)

func review(pass *analysis.Pass) Package {
	switch analyzers.Input.Of(pass).Platforms {
	case model.Weave, model.Client, model.Plugins:
		return take(pass, describe)
	case model.ToolList:
		return reviewList(pass)
	default:
		return reviewCode(pass)
	}
}

// reviewList knows the cost of a saved list, and none of its reach.
func reviewList(pass *analysis.Pass) Package {
	p := take(pass, func(pass *analysis.Pass, definition *model.Definition) Item {
		item := describe(pass, definition)
		item.Review = &Reach{Unknown: slices.Clone(reach.OnMachine)}
		return item
	})
	p.Review = &Review{
		Reach:   Reach{Unknown: slices.Clone(reach.OnMachine), Unseen: []string{toollist.NoCode}},
		Startup: Reach{Unknown: slices.Clone(reach.OnMachine)},
		Context: contextOf(pass),
	}
	return p
}

func reviewCode(pass *analysis.Pass) Package {
	reached := analyzers.Reach.Of(pass)()
	answers := answersOf(analyzers.Flow.Of(pass))
	p := take(pass, func(pass *analysis.Pass, definition *model.Definition) Item {
		item := describe(pass, definition)
		item.Review, item.Answers = new(sumUp(reached.Of(definition))), answers[definition]
		return item
	})
	p.Review = &Review{
		Grants:  grantsOf(pass, analyzers.Capabilities.Of(pass)),
		Reach:   sumUp(&reached.Whole),
		Startup: sumUp(&reached.Startup.Reach),
		Context: contextOf(pass),
		Digest:  digest(unfollowedFiles(analyzers.Code.Of(pass).Sources, reached.Whole.Unseen, p.Complete)),
	}
	return p
}

func contextOf(pass *analysis.Pass) Context {
	cost := analyzers.Context.Of(pass)
	return Context{cost.Instructions, cost.Tools, cost.Tokens()}
}

// answersOf returns the texts that the code of each prompt returns. Of another handler, whose results
// are mostly data, it returns those that a person would not see or would not want.
func answersOf(flow *behavior.Analysis) map[*model.Definition][]string {
	answers := map[*model.Definition][]string{}
	for _, root := range flow.Where(func(root *behavior.Root) bool { return root.Role == behavior.Handler }) {
		texts := textsIn(root.Returns, maxAnswerDepth)
		if root.Definition.Kind != model.Prompt {
			texts = slices.DeleteFunc(texts, func(text string) bool {
				_, directs := hidden.FindDirective(text)
				return !directs && len(hidden.Invisible(text)) == 0
			})
		}
		slices.Sort(texts)
		answers[root.Definition] = slices.Compact(texts)
	}
	return answers
}

// maxAnswerDepth reaches the text of { messages: [{ content: { resource: { text } } }] }.
const maxAnswerDepth = 6

func textsIn(value behavior.Value, depth int) (texts []string) {
	if depth == 0 {
		return nil
	}
	for _, shape := range value {
		if strings.TrimSpace(shape.Pattern("")) != "" {
			texts = append(texts, shape.Pattern(reach.Any))
		}
		texts = append(texts, textsIn(shape.Items, depth-1)...)
		for _, field := range shape.Fields {
			if !slices.Contains([]string{"type", "role", "mimeType"}, field.Name) {
				texts = append(texts, textsIn(field.Value, depth-1)...)
			}
		}
	}
	return texts
}

func grantsOf(pass *analysis.Pass, ledger *analyzers.Ledger) []Grant {
	var grants []Grant
	add := func(name, item string, status capability.Status) {
		grants = append(grants, Grant{name, item, status})
	}
	granted := analyzers.Grants.Of(pass).On(analyzers.Hosts.Of(pass).Newest())
	registrations := capability.RegistrationClaims(granted, analyzers.Code.Of(pass), analyzers.Manifest.Of(pass).Get())
	for _, claim := range slices.Concat(registrations, ledger.Claims) {
		add(claim.Grant.String(), claim.Item, claim.Status)
	}
	for _, need := range skippedFor(pass) {
		add(need.String(), need.Item, capability.Undeclared)
	}
	for _, lack := range ledger.Lacks {
		add(lack.Need.String(), lack.Need.Item, capability.Undeclared)
	}
	return grants
}

// skippedFor returns the grants for want of which the newest admitted host skips a definition.
func skippedFor(pass *analysis.Pass) []grant.Need {
	var needs []grant.Need
	for _, definition := range analyzers.Code.Of(pass).Definitions {
		if !analyzers.Mounted.Of(pass).Where(definition, mount.NotGranted).OnNewest() {
			continue
		}
		if need, _ := grant.NeedOf(definition); !slices.Contains(needs, need) {
			needs = append(needs, need)
		}
	}
	return needs
}
