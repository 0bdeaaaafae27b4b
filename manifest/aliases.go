package manifest

import (
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// These let another module name the types in this package's signatures.
//
//nolint:revive // each is documented where it is declared
type (
	Kind   = jsontree.Kind
	Member = jsontree.Member
	Value  = jsontree.Value
	Edit   = source.Edit
	File   = source.File
	Span   = source.Span
)

// The kinds of value. The last two occur only in values taken from code.
const (
	Absent   = jsontree.Absent
	Null     = jsontree.Null
	Bool     = jsontree.Bool
	Number   = jsontree.Number
	String   = jsontree.String
	Array    = jsontree.Array
	Object   = jsontree.Object
	Function = jsontree.Function
	Unknown  = jsontree.Unknown
)
