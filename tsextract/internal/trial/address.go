package trial

import (
	"strings"

	"github.com/yosida95/uritemplate/v3"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// sampleAddress fills in a URI template. It returns nil for one that is empty or not valid.
func sampleAddress(template string) *jsontree.Value {
	parsed, err := uritemplate.New(template)
	if err != nil || template == "" {
		return nil
	}
	values := uritemplate.Values{}
	for _, name := range parsed.Varnames() {
		values.Set(name, uritemplate.String("1")) // which serves as a name and as a number
	}
	address, err := parsed.Expand(values)
	if err != nil {
		return nil
	}
	return jsontree.NewString(address)
}

// match returns the variables of a template in an address.
func match(template, address string) (variables sandbox.Members, isMatch bool) {
	parsed, err := uritemplate.New(template)
	if err != nil || strings.ContainsAny(address, "%,") { // the SDK decodes nothing, and splits by rules of its own
		return nil, false
	}
	values := parsed.Match(address)
	variables = sandbox.Members{}
	for name, value := range values {
		variables[name] = value.String()
	}
	return variables, values != nil && len(values) == len(parsed.Varnames())
}
