package model

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Plugin is the value that a Weavetab host takes from the entry module.
type Plugin struct {
	Shape Shape
	// Export is "default", "plugin", or "" when the host falls back on the module itself.
	Export string
	// ExportNames lists everything that the entry exports.
	ExportNames []string
	Span        source.Span
	// Fields holds its own keys: name, version, instructions, defaultConfig, permissions and the rest.
	Fields *jsontree.Value
	// Inherited names the methods that a class instance has only through its prototype.
	Inherited []string
	// Builder marks a plugin made by PluginBuilder, which supplies empty lists, defaults and onLoad.
	Builder          bool
	OnLoad, OnUnload *Function
	// ReadsSettings says that loading it read something that differs between users, such as ctx.config.
	ReadsSettings bool
	// TopLevelAwait is the first await outside any function, if there is one.
	TopLevelAwait source.Span
}

// A Shape is the sort of value that an entry exports.
type Shape string

// The shapes. Each value reads well after "exports".
const (
	PlainObject    Shape = "an object"
	ClassInstance  Shape = "a class instance"
	Class          Shape = "a class"
	Factory        Shape = "a function"
	Promise        Shape = "a promise"
	UnbuiltBuilder Shape = "a builder"
	Primitive      Shape = "a primitive value"
	UnknownShape   Shape = "an unknown value"
)
