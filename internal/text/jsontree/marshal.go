package jsontree

import (
	"bytes"
	"encoding/json"
	"math"
	"strings"
)

// MarshalJSON writes compact JSON in written key order. As in JSON.stringify, what JSON cannot
// hold is left out of an object and becomes null elsewhere.
func (v *Value) MarshalJSON() ([]byte, error) { return []byte(v.JSON()), nil }

// JSON is MarshalJSON as a string.
func (v *Value) JSON() string {
	var out bytes.Buffer
	scalars := json.NewEncoder(&out)
	scalars.SetEscapeHTML(false)
	v.write(&out, func(scalar any) {
		_ = scalars.Encode(scalar)  // finite numbers, strings and booleans always encode
		out.Truncate(out.Len() - 1) // the encoder's line break
	})
	return out.String()
}

func (v *Value) write(out *bytes.Buffer, scalar func(any)) {
	switch kind := v.Type(); {
	case kind == Bool:
		scalar(v.Bool)
	case kind == Number && !math.IsInf(v.Number, 0) && !math.IsNaN(v.Number):
		scalar(v.Number)
	case kind == String:
		writeString(out, v.Text, scalar)
	case kind == Array:
		out.WriteByte('[')
		for i, item := range v.Items {
			if i > 0 {
				out.WriteByte(',')
			}
			item.write(out, scalar)
		}
		out.WriteByte(']')
	case kind == Object:
		out.WriteByte('{')
		start := out.Len()
		for _, member := range v.Entries() {
			if kind := member.Value.Type(); kind == Absent || kind == Function || kind == Unknown {
				continue
			}
			if out.Len() > start {
				out.WriteByte(',')
			}
			writeString(out, member.Key, scalar)
			out.WriteByte(':')
			member.Value.write(out, scalar)
		}
		out.WriteByte('}')
	default:
		out.WriteString("null")
	}
}

// writeString leaves to the encoder only a text that may need an escape.
func writeString(out *bytes.Buffer, text string, scalar func(any)) {
	if strings.ContainsFunc(text, func(r rune) bool { return r < ' ' || r > '~' || r == '"' || r == '\\' }) {
		scalar(text)
		return
	}
	out.WriteByte('"')
	out.WriteString(text)
	out.WriteByte('"')
}
