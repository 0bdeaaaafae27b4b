package inventory

import (
	"maps"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Review is what someone who vets a package wants to know first. In every list, "*" stands for text
// that could not be determined.
type Review struct {
	Grants      []Grant  `json:"grants"`
	Hosts       []string `json:"hosts"`
	CDPMethods  []string `json:"cdpMethods"`
	Reads       []string `json:"reads"` // files outside the plugin's own folders
	Writes      []string `json:"writes"`
	Programs    []string `json:"programs"`
	Environment []string `json:"environment"`
	Context     Context  `json:"context"`
	// Unseen says where the code could do more than these lists show.
	Unseen []string `json:"unseen"`
}

// A Grant is a flag or one entry of a list, and how it compares with the code.
type Grant struct {
	Name   string            `json:"name"`
	Item   string            `json:"item,omitempty"`
	Status capability.Status `json:"status"`
}

// Context is the size, in UTF-16 units, of what the package puts before the model in every conversation.
type Context struct {
	Instructions int `json:"instructions"`
	Tools        int `json:"tools"`
	// EstimatedTokens is both together, at unitsPerToken.
	EstimatedTokens int `json:"estimatedTokens"`
}

// unitsPerToken is the usual rule of thumb for English. Each model has its own tokenizer.
const unitsPerToken = 4

// Reviewed is the review of the package being linted. It is nil for a
// workspace, which has no code.
var Reviewed = analyzers.Share("review", "sum up what the package can do", review,
	Taken, analyzers.Capabilities, analyzers.Code, analyzers.Grants, analyzers.Hosts, analyzers.Manifest, analyzers.Mounted)

func review(pass *analysis.Pass) *Review {
	if analyzers.Input.Of(pass).Platforms == model.Weave {
		return nil
	}
	ledger, taken := analyzers.Capabilities.Of(pass), Taken.Of(pass)
	r := &Review{
		Grants:      grantsOf(pass, ledger),
		Hosts:       distinct(ledger.Uses, reached(behavior.Requests)),
		CDPMethods:  distinct(ledger.Uses, (*capability.Use).CDPMethod),
		Reads:       distinct(ledger.Uses, reached(behavior.ReadsFile)),
		Writes:      distinct(ledger.Uses, reached(behavior.WritesFile)),
		Programs:    distinct(ledger.Uses, reached(behavior.RunsProgram)),
		Environment: distinct(ledger.Environment, func(name string) string { return name }),
		Context:     contextOf(&taken),
	}
	explained := map[string]bool{}
	for _, spot := range ledger.Blind {
		if !explained[spot.Reason] {
			explained[spot.Reason] = true
			r.Unseen = append(r.Unseen, located(spot.Reason, spot.Site.Span()))
		}
	}
	return r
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

func reached(effect behavior.Effect) func(*capability.Use) string {
	return func(use *capability.Use) string {
		if use.Effect != effect {
			return ""
		}
		return use.Scope.String()
	}
}

// distinct returns the names that are not empty, once each, sorted.
func distinct[T any](items []T, name func(T) string) []string {
	names := map[string]bool{}
	for _, item := range items {
		names[name(item)] = true
	}
	delete(names, "")
	return slices.Sorted(maps.Keys(names))
}

// contextOf counts each tool's name, description and input schema, as compact JSON has them.
func contextOf(p *Package) Context {
	var c Context
	if p.Instructions != nil {
		c.Instructions = p.Instructions.Units
	}
	for _, tool := range slices.Concat(p.Tools, p.Overrides) {
		c.Tools += source.UTF16Len(tool.Name) + source.UTF16Len(tool.Description) + source.UTF16Len(string(tool.InputSchema))
	}
	c.EstimatedTokens = (c.Instructions + c.Tools + unitsPerToken - 1) / unitsPerToken
	return c
}

// fill leaves no list nil, so that JSON has [] and not null.
func (r *Review) fill() {
	for _, list := range []*[]string{&r.Hosts, &r.CDPMethods, &r.Reads, &r.Writes, &r.Programs, &r.Environment, &r.Unseen} {
		*list = append([]string{}, *list...)
	}
	r.Grants = append([]Grant{}, r.Grants...)
}
