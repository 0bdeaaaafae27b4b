package inventory

import (
	"encoding/json"
	"reflect"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Mask hides the credentials in every text and document of the package. It goes by reflection, so that
// no field can be forgotten.
func (p *Package) Mask(masker *secret.Masker) { mask(reflect.ValueOf(p), masker) }

func mask(value reflect.Value, masker *secret.Masker) {
	switch kind := value.Kind(); {
	case kind == reflect.String:
		value.SetString(masker.Text(value.String()))
	case kind == reflect.Slice && value.Type() == reflect.TypeFor[json.RawMessage]():
		value.SetBytes(maskJSON(value.Bytes(), masker))
	case kind == reflect.Slice:
		for i := range value.Len() {
			mask(value.Index(i), masker)
		}
	case kind == reflect.Struct:
		for _, field := range value.Fields() {
			mask(field, masker)
		}
	case kind == reflect.Pointer:
		mask(value.Elem(), masker)
	case kind == reflect.Map, kind == reflect.Interface:
		panic("the inventory holds a " + value.Type().String() + ", which cannot be masked")
	}
}

func maskJSON(data json.RawMessage, masker *secret.Masker) json.RawMessage {
	if data == nil {
		return nil
	}
	root := manifest.ParseText(string(data))
	if root == nil { // nested too deeply for the parser
		return json.RawMessage(secret.MaskStrictly(string(data)))
	}
	return encode(masker.Value(root))
}

func encode(value *jsontree.Value) json.RawMessage {
	if value == nil {
		return nil
	}
	return json.RawMessage(value.JSON())
}
