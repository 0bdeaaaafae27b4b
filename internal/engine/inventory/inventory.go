// Package inventory sums up what a package exposes, as plain data that can leave the worker process.
package inventory

import (
	"encoding/json"
	"path"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
)

// A Package is one entry of `inspect --format json`.
type Package struct {
	Path      string   `json:"path"` // set by Rebase
	Name      string   `json:"name"`
	Version   string   `json:"version,omitempty"`
	Platforms []string `json:"platforms,omitempty"`
	// Complete is false whenever something may be missing, and Gaps says why.
	Complete bool     `json:"complete"`
	Gaps     []string `json:"gaps,omitempty"`
	// AllListed says that no item is missing, though some may be known only in part.
	AllListed bool     `json:"allListed"`
	Servers   []Server `json:"servers,omitempty"`

	Tools     []Item `json:"tools"`
	Prompts   []Item `json:"prompts"`
	Resources []Item `json:"resources"`
	Commands  []Item `json:"commands"`
	Overrides []Item `json:"overrides"`
	Removals  []Item `json:"removals"`
	Hooks     []Item `json:"hooks"`
	// Skipped is what the code defines and the host does not serve.
	Skipped []Skipped `json:"skipped,omitempty"`

	Permissions  []Permission  `json:"permissions,omitempty"`
	Instructions *Instructions `json:"instructions,omitempty"`

	Dependencies   []Dependency    `json:"dependencies,omitempty"`
	InstallScripts []InstallScript `json:"installScripts,omitempty"`
	// Executables are the names under "bin".
	Executables []string `json:"executables,omitempty"`
	// Set is there for a client's configuration and for the plugins folder, which have no items of their own.
	Set *Set `json:"set,omitempty"`
	// Review is left out of most lints, which have no use for it.
	Review *Review `json:"review,omitempty"`

	// Saved marks a package that was read from a snapshot.
	Saved bool `json:"-"`
	// Sparse marks a package from a snapshot of revision 0. Its dependencies, install scripts and the text of
	// its instructions are not known, nor its items' titles, annotations, answers and reach.
	Sparse bool `json:"-"`
}

// An Item is one definition that the newest admitted host serves.
type Item struct {
	Name        string `json:"name"`
	Title       string `json:"title,omitempty"`
	Description string `json:"description,omitempty"`
	URI         string `json:"uri,omitempty"` // a resource's, or its template
	// InputSchema is what a client gets from tools/list; or a prompt's or a command's arguments.
	InputSchema  json.RawMessage `json:"inputSchema,omitempty"`
	OutputSchema json.RawMessage `json:"outputSchema,omitempty"`
	Annotations  json.RawMessage `json:"annotations,omitempty"`
	// EstimatedTokens is a tool's share of Context.
	EstimatedTokens int `json:"estimatedTokens,omitempty"`
	// Answers are texts that its handler returns: all of a prompt's, and otherwise those that trip a security rule.
	Answers []string `json:"answers,omitempty"`
	Review  *Reach   `json:"review,omitempty"`
	// Conditional marks an item that exists only under some flag, setting or environment variable.
	Conditional bool `json:"conditional"`
	// Inferred marks an item that starting the code did not show. It was found in the source, and is conditional too.
	Inferred bool   `json:"inferred"`
	File     string `json:"file"`
	Line     int    `json:"line"`
	Column   int    `json:"column"`
	// These say that part of the description, or of a schema, could not be determined.
	DescriptionUnknown bool `json:"descriptionUnknown,omitempty"`
	SchemaUnknown      bool `json:"schemaUnknown,omitempty"`
}

// A Server is what an MCP server calls itself. What could not be determined is empty.
type Server struct {
	Name    string `json:"name"`
	Version string `json:"version"`
	// Instructions is what it tells the model when a client connects.
	Instructions        string `json:"instructions,omitempty"`
	InstructionsUnknown bool   `json:"instructionsUnknown,omitempty"`
}

// Skipped is a definition that does not take effect.
type Skipped struct {
	Kind   model.Kind `json:"kind"`
	Name   string     `json:"name"`
	Reason string     `json:"reason"`
}

// A Permission is one grant, such as "network.domains", with its value.
type Permission struct {
	Name  string          `json:"name"`
	Value json.RawMessage `json:"value"`
}

// Instructions are a plugin's, for the agent.
type Instructions struct {
	Units int    `json:"units"` // UTF-16
	Lines int    `json:"lines"`
	Text  string `json:"text,omitempty"`
}

// A Section is a package's items of one kind.
type Section struct {
	Kind  model.Kind
	Items *[]Item
}

// Sections returns every list of items, in the order in which reports show them.
func (p *Package) Sections() []Section {
	return []Section{
		{model.Tool, &p.Tools}, {model.Prompt, &p.Prompts}, {model.Resource, &p.Resources}, {model.Command, &p.Commands},
		{model.Override, &p.Overrides}, {model.Removal, &p.Removals}, {model.Hook, &p.Hooks},
	}
}

// Rebase sets the package's path, and prefixes every file name with it. It leaves no section nil,
// so that JSON has [] and not null.
func (p *Package) Rebase(folder string) {
	p.Path = folder
	if p.Set != nil {
		p.Set.Members = append([]Member{}, p.Set.Members...)
	}
	if p.Review != nil {
		p.Review.fill()
		p.Review.Startup.fill()
		p.Review.Grants = append([]Grant{}, p.Review.Grants...)
	}
	for _, section := range p.Sections() {
		items := make([]Item, len(*section.Items))
		for i, item := range *section.Items {
			item.File = path.Join(folder, item.File)
			if item.Review != nil {
				item.Review.fill()
			}
			items[i] = item
		}
		*section.Items = items
	}
}
