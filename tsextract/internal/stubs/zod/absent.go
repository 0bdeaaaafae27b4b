package zod

import (
	"cmp"
	"slices"
	"strings"

	"github.com/dop251/goja"

	defined "github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/suggest"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

const zod4Only = "only Zod 4 has it; write it the Zod 3 way"

// absentFunction explains a name that Zod 3 does not export.
func (m *model) absentFunction(name string) *sandbox.Absence {
	inZod4 := listed(strings.Join([]string{functions.in(schema.Zod4), checkFunctions, stringFormats, numberFormats}, " "), name)
	absence := &sandbox.Absence{Holder: "Zod 3", Help: suggest.DidYouMean(name, strings.Fields(functions.in(schema.Zod3)))}
	switch {
	case m.mayBeExtended(), m.guessed && (inZod4 || absence.Help == ""):
		return nil
	case inZod4 && listed(methods["ZodString"].in(schema.Zod3), name):
		absence.Help = "only Zod 4 has it; write z.string()." + name + "()"
	case inZod4 && listed(methods["ZodNumber"].in(schema.Zod3), name):
		absence.Help = "only Zod 4 has it; write z.number()." + name + "()"
	case inZod4:
		absence.Help = zod4Only
	}
	absence.Help = cmp.Or(absence.Help, "use a function that Zod 3 has")
	return absence
}

// absentMethod explains a method that a type lacks. Zod 4 still grows, so there only a typo is certain.
func (m *model) absentMethod(receiver *goja.Object, name string) *sandbox.Absence {
	n := m.nodes[receiver]
	if n == nil || n.Kind == schema.Undetermined || m.mayBeExtended() {
		return nil
	}
	class := className(n)
	absence := &sandbox.Absence{Holder: "a " + class}
	switch isZod3 := n.Library == schema.Zod3 && !m.guessed; {
	case !isMethod(name):
		absence.Help = suggest.DidYouMean(name, methodsOf(n.Library, class))
	case isZod3 && slices.Contains(methodsOf(schema.Zod4, class), name):
		absence.Holder, absence.Help = "Zod 3's "+class, zod4Only
	case isZod3:
		absence.Help = "call it on a type that has it, before any wrapper such as .optional() or .refine()"
	}
	if absence.Help == "" {
		return nil
	}
	return absence
}

func methodsOf(library schema.Library, class string) []string {
	names := strings.Fields(boundMethods)
	for _, ancestor := range lineage(library, class) {
		names = append(names, strings.Fields(methods[ancestor].in(library))...)
	}
	return names
}

// isMethod reports whether any type of any Zod has a method of that name.
func isMethod(name string) bool {
	for _, names := range methods {
		if listed(names.in(schema.Zod3)+" "+names.in(schema.Zod4), name) {
			return true
		}
	}
	return false
}

// mayBeExtended reports whether the code imports a package that may add to Zod's classes.
func (m *model) mayBeExtended() bool {
	return slices.ContainsFunc(m.realm.Program.Bundle.Imports, func(imported defined.Import) bool {
		return imported.Target == "" && !slices.Contains(Packages, npm.PackageName(imported.Specifier)) &&
			(imported.IsForEffect() || strings.Contains(imported.Specifier, "zod"))
	})
}
