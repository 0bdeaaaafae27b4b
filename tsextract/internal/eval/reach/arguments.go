package reach

import (
	"strings"

	"github.com/dop251/goja"
	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/bind/syntax"
)

// maxArguments covers the parameters of a constructor, which may be inherited.
const maxArguments = 8

// argumentsFor makes up the arguments of a function or a class. They are unknown, except that a parameter
// which is named for one of the package's classes gets an instance of it, as dependency injection would
// give. A handler's calls of this.notesService can then be followed.
func (t *Tour) argumentsFor(function ast.Node) []goja.Value {
	arguments, parameters := make([]goja.Value, maxArguments), syntax.Parameters(function)
	for i := range arguments {
		if i < len(parameters) && !t.leads.IsPage {
			arguments[i] = t.serviceFor(parameters[i].Target)
		}
		if arguments[i] == nil {
			arguments[i] = t.Unknown("an argument")
		}
	}
	return arguments
}

// serviceFor returns nil if there is no such class, or if it is on the way to a tool itself, or is being constructed.
func (t *Tour) serviceFor(parameter ast.Node) goja.Value {
	variable := t.Program.Symbols().Of(parameter)
	if variable == nil {
		return nil
	}
	name := strings.TrimLeft(t.Program.Symbols().OriginalName(variable), "_")
	if name == "" {
		return nil
	}
	name = strings.ToUpper(name[:1]) + name[1:]
	declared := t.Program.Symbols().Lookup(name)
	if service, ok := t.services[name]; ok || declared == nil || !declared.IsTopLevel() {
		return service
	}
	t.services[name] = nil
	class := t.Variable(name)
	if written := t.FunctionOf(class); written != nil && syntax.IsClass(written.Node) && t.leads.Function(written.Node) == nil {
		var instance goja.Value
		if t.Try(func() { instance = t.Must(t.VM.New(class, t.argumentsFor(written.Node)...)) }) {
			t.services[name] = instance
		}
	}
	return t.services[name]
}
