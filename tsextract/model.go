package tsextract

import "github.com/weavetab-lint/weavetab-lint/internal/model"

// The model that Extract returns.
type (
	// Code is everything that evaluating a package's code recovered.
	Code = model.Code
	// A Definition is one thing that the code hands to its host, such as a tool.
	Definition = model.Definition
	// A Kind is what a definition defines.
	Kind = model.Kind
	// A Gap is something that could not be analysed.
	Gap = model.Gap
	// A FailedCall is a trial call of a handler that failed.
	FailedCall = model.FailedCall
	// A Platform is a set of the things that a package can be.
	Platform = model.Platform
)

// The kinds of definition.
const (
	Tool     = model.Tool
	Prompt   = model.Prompt
	Resource = model.Resource
	Command  = model.Command
	Override = model.Override
	Removal  = model.Removal
	Hook     = model.Hook
)

// The platforms.
const (
	Weavetab    = model.Weavetab
	MCP         = model.MCP
	WebMCP      = model.WebMCP
	Weave       = model.Weave
	AnyPlatform = model.AnyPlatform
)
