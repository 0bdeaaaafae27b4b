package lint

import (
	"encoding/json"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
)

// An Inventory is what one package offers to an agent.
type Inventory struct {
	Path, Name, Version string
	// Complete is false whenever something may be missing, and Gaps says why.
	Complete bool
	Gaps     []string

	Tools, Prompts, Resources []Item
	Reach                     Reach
}

// An Item is a tool, a prompt or a resource, as a client would get it.
type Item struct {
	Name, Description, URI    string
	InputSchema, OutputSchema json.RawMessage
	Conditional               bool // it exists only under some flag, setting or variable
	File                      string
	Line, Column              int
}

// Reach is what a package's code can touch. In every list, "*" stands for text that could not be determined.
type Reach struct {
	Hosts, Reads, Writes, Programs, Environment []string
	// Unseen says where the code could do more than these lists show.
	Unseen []string
}

func inventoryOf(p inventory.Package) Inventory {
	taken := Inventory{
		Path: p.Path, Name: p.Name, Version: p.Version, Complete: p.Complete, Gaps: p.Gaps,
		Tools: mapped(p.Tools, itemOf), Prompts: mapped(p.Prompts, itemOf), Resources: mapped(p.Resources, itemOf),
		Reach: Reach{Unseen: p.Gaps},
	}
	if r := p.Review; r != nil {
		taken.Reach = Reach{r.Hosts, r.Reads, r.Writes, r.Programs, r.Environment, r.Unseen}
	}
	return taken
}

func itemOf(i inventory.Item) Item {
	return Item{i.Name, i.Description, i.URI, i.InputSchema, i.OutputSchema, i.Conditional, i.File, i.Line, i.Column}
}
