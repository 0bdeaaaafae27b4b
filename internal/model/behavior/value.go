package behavior

import "strings"

// A Value is the shapes that an expression may have. It is empty for one that is not there.
type Value []Shape

// A Kind is the sort of a shape.
type Kind uint8

// The kinds.
const (
	Opaque Kind = iota // Path tells where it comes from
	Undefined
	Null
	Boolean
	Number
	Text // also a URL, and an argument of any type
	Record
	List
	Function
)

// A Shape is one thing that a value may be.
type Shape struct {
	Kind Kind
	Form Form
	// Site is the literal that made it, or else the return or throw that it left by. It may be nowhere.
	Site Site
	// Known says that a Boolean's Truth or a Number's Number is.
	Known  bool
	Truth  bool
	Number float64
	// Doubtful marks a result that was examined before it was returned: a test may rule it out.
	Doubtful bool
	// Caught marks a result that was returned from a catch clause or a catch callback.
	Caught bool
	// Tools is as in Read, for what a hook returns or throws.
	Tools []string

	Path   Path
	Pieces []Piece

	// Class is the name of a Record's constructor, such as "Error", or "" for a literal.
	Class  string
	Fields []Field
	// Items holds whatever the elements of a List may be.
	Items Value
	// MayBeEmpty says that none of the Items is sure to be there, as after a filter.
	MayBeEmpty bool
	// Open says that there may be fields or items which are not listed.
	Open bool
	// Parsed marks the output of a Zod type, which may have dropped, added or coerced the fields that are listed.
	Parsed bool
	// Copies are the paths of the opaque values that were spread into a Record.
	Copies []Path

	// Free lists the uses, in a Function, of variables that are declared outside it. Globals are not.
	Free func() []Variable
	// Code returns a Function as it is written in the bundle.
	Code func() string
}

// A Piece is part of a Text. It is a constant, or else comes from Path.
type Piece struct {
	Constant string
	Path     Path // Arguments for what the caller chooses
	Argument string
}

// A Field is one key of a Record. Where the key may be absent, Value includes Undefined.
type Field struct {
	Name  string
	Key   Site
	Value Value
}

// A Form is what JavaScript holds where a shape's kind stands for something else.
type Form uint8

// The forms.
const (
	AsKind Form = iota // nothing more is known
	AsSent             // an argument that nothing has converted, or a sum of such and of numbers
	AsString
	AsNumber
	AsPromise // the shape is that of its value
	AsBigInt
	AsDate
	AsURL
	AsBuffer
	AsSet
	AsMap
	AsNotFinite // NaN or Infinity
	AsMethod    // a built-in one that is not called
)

// A Variable is one use of a name.
type Variable struct {
	Name string
	Site Site
}

// IsNullish reports whether a shape is undefined or null.
func (s Shape) IsNullish() bool { return s.Kind == Undefined || s.Kind == Null }

// Constant returns a Text that is wholly known.
func (s Shape) Constant() (string, bool) {
	return s.Prefix(), s.Kind == Text && (len(s.Pieces) == 0 || len(s.Pieces) == 1 && s.Pieces[0].Path == "")
}

// Prefix returns as much of the start of a Text as is known.
func (s Shape) Prefix() string {
	if len(s.Pieces) == 0 {
		return ""
	}
	return s.Pieces[0].Constant
}

// Pattern writes a Text with a placeholder for each piece that is not constant.
func (s Shape) Pattern(placeholder string) string {
	var pattern strings.Builder
	for _, piece := range s.Pieces {
		if piece.Path != "" {
			pattern.WriteString(placeholder)
		}
		pattern.WriteString(piece.Constant)
	}
	return pattern.String()
}

// Field returns a Record's field, or nil.
func (s Shape) Field(name string) *Field {
	for i := range s.Fields {
		if s.Fields[i].Name == name {
			return &s.Fields[i]
		}
	}
	return nil
}
