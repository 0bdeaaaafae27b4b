// Package reach says which hosts, files, programs and variables each definition can get at, and where
// that cannot be told. Cards, comparisons and policies all read it.
package reach

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
)

// A Kind is a sort of thing that code reaches. Its value is its key in JSON.
type Kind string

// The kinds.
const (
	Hosts       Kind = "hosts"
	Reads       Kind = "reads"
	Writes      Kind = "writes"
	Programs    Kind = "programs"
	Environment Kind = "environment"
	CDPMethods  Kind = "cdpMethods"
)

// OnMachine are the kinds that any code under Node can reach.
var OnMachine = []Kind{Hosts, Reads, Writes, Programs, Environment}

// Verb returns what code does to a target of the kind: it "reads" a file.
func (k Kind) Verb() string {
	switch k {
	case Hosts:
		return "connects to"
	case Programs:
		return "runs"
	case Environment:
		return "reads the variable"
	case CDPMethods:
		return "calls"
	default:
		return string(k)
	}
}

// An Access is one place at which code reaches something.
type Access struct {
	Kind Kind
	// Target names it, with the placeholders of target.go for what is not constant.
	Target string
	// Site is the call, and Origin where the target is written.
	Site, Origin behavior.Site
}

// An Unseen is a place past which code may reach more than its accesses show.
type Unseen struct {
	Kinds  []Kind
	Cause  Cause
	Reason string
	Site   behavior.Site
	// Dependency is the name of the package, for the cause InDependency.
	Dependency string
	// IsEcho marks a definition's copy of what Startup has too, since it may call that code.
	IsEcho bool
}

// A Cause sorts what is unseen by what a reviewer can do about it.
type Cause uint8

// The causes.
const (
	InOwnCode    Cause = iota // read the code
	InDependency              // vet that package
	InProgram                 // vet that program
	InScript                  // read the install script
	InTarget                  // see the Access at the same site, whose target is not known
	InSetting                 // nothing: the user may choose another host or folder than the default
)

// A Reach is all that some code can get at.
type Reach struct {
	Accesses []*Access
	Unseen   []*Unseen
}

func (r *Reach) add(other *Reach) {
	r.Accesses, r.Unseen = append(r.Accesses, other.Accesses...), append(r.Unseen, other.Unseen...)
}

// An Owner is a definition, in all the forms that it takes under different settings.
type Owner struct {
	Reach
	// Definition is the first form. It is nil for the code that belongs to none.
	Definition *model.Definition
}

// String names the owner as messages do.
func (o *Owner) String() string {
	if o.Definition == nil {
		return "the package"
	}
	return o.Definition.String()
}

// A Map is the reach of a package, by owner.
type Map struct {
	// Owners are in the order of registration, and end with Startup.
	Owners []*Owner
	// Startup is the code that runs without a call: on install, on import and on load.
	Startup *Owner
	// Whole is that of all owners together.
	Whole Reach

	byName map[string]*Owner
}

// Of returns the reach of a definition of the package.
func (m *Map) Of(definition *model.Definition) *Reach { return &m.byName[definition.String()].Reach }

// A Package is what a survey starts from.
type Package struct {
	Code  *model.Code
	Flow  *behavior.Analysis
	Usage *capability.Usage
	// Ships reports whether the package has a file.
	Ships func(name string) bool
	// Unseen is what is known to be so without a look at the code.
	Unseen []*Unseen
}

// Survey attributes what flow analysis found to the definitions that lead to it.
func Survey(pkg Package) *Map {
	m := &Map{Startup: &Owner{}, byName: map[string]*Owner{}}
	for _, definition := range pkg.Code.Definitions {
		if name := definition.String(); m.byName[name] == nil {
			m.byName[name] = &Owner{Definition: definition}
			m.Owners = append(m.Owners, m.byName[name])
		}
	}
	m.Owners = append(m.Owners, m.Startup)

	roots := map[*Owner][]*behavior.Root{}
	for _, root := range pkg.Flow.Roots {
		owner := m.Startup
		if root.Role == behavior.Handler || root.Role == behavior.Callback {
			owner = m.byName[root.Definition.String()]
		}
		roots[owner] = append(roots[owner], root)
	}
	byBody, strays := surveyBodies(pkg), unreached(pkg.Flow)
	for _, owner := range m.Owners {
		mayCallStrays := owner == m.Startup
		behavior.Walk(roots[owner], func(_ *behavior.Trail, body *behavior.Body) {
			owner.add(byBody[body])
			mayCallStrays = mayCallStrays || len(strays) > 0 && slices.ContainsFunc(body.Uses, isLost)
		})
		if mayCallStrays {
			owner.Unseen = append(owner.Unseen, strays...)
		}
		if owner.Definition != nil && isHandledElsewhere(owner.Definition, roots[owner]) {
			owner.Unseen = append(owner.Unseen, &Unseen{
				Kinds: OnMachine, Reason: "a handler is not among the package's own code", Site: at(owner.Definition.Span),
			})
		}
	}
	m.Startup.add(byBody[nil])
	for _, found := range inSyntax(pkg.Code.Trees) {
		m.attribute(found)
	}
	for _, owner := range m.Owners {
		// Its handler may return early while it is off: if (this.disabledReason) return refusal;
		if owner.Definition != nil && owner.Definition.Disabled && len(owner.Accesses)+len(owner.Unseen) == 0 {
			owner.Unseen = []*Unseen{{Kinds: OnMachine, Reason: "a tool that is disabled by default was followed only as it is then", Site: at(owner.Definition.Span)}}
		}
	}
	m.Startup.Unseen = slices.Concat(m.Startup.Unseen, pkg.Unseen, importedDependencies(pkg.Code))
	for _, owner := range m.Owners {
		m.Whole.add(&owner.Reach)
	}
	return m
}

// surveyBodies returns what each function does itself. Under nil is what concerns the whole package.
func surveyBodies(pkg Package) map[*behavior.Body]*Reach {
	byBody := map[*behavior.Body]*Reach{nil: {}}
	behavior.Walk(pkg.Flow.Roots, func(_ *behavior.Trail, body *behavior.Body) {
		byBody[body] = &Reach{Unseen: unmodelledAPIsIn(body)}
		for _, use := range body.Uses {
			if slices.Contains(listeners, use.Path) {
				byBody[body].access(Hosts, AnyClient, use.Site, nil)
			}
		}
		for _, read := range body.Reads {
			if read.Of == "process.env" {
				byBody[body].access(Environment, variable(read.Name), read.Site, nil)
			}
		}
	})
	for _, use := range pkg.Usage.Uses {
		body := use.Trail.Body()
		if use.Effect == behavior.ReadsFile && pkg.Ships(fileInPackage(use)) {
			continue
		}
		kind, targets := targetsOf(use, body)
		for _, target := range targets {
			if target == capability.SameOrigin && pkg.Code.Site == nil { // under Node, a base that was not seen makes it a URL
				target = Any
			}
			byBody[body].access(kind, target, use.Site, use.Origin)
		}
	}
	for _, spot := range pkg.Usage.Blind {
		if unseen, in := unseenAt(spot), byBody[spot.Trail.Body()]; unseen != nil {
			in.Unseen = append(in.Unseen, unseen)
		}
	}
	return byBody
}

func (r *Reach) access(kind Kind, target string, site, origin behavior.Site) {
	r.Accesses = append(r.Accesses, &Access{kind, target, site, origin})
	if IsUndetermined(target) {
		r.Unseen = append(r.Unseen, &Unseen{Kinds: []Kind{kind}, Cause: InTarget, Reason: undetermined[kind], Site: site})
	}
}

var undetermined = map[Kind]string{
	Hosts:       "a host could not be determined",
	Reads:       "a file that is read could not be determined",
	Writes:      "a file that is written could not be determined",
	Programs:    "a program could not be determined",
	Environment: "the name of a variable could not be determined",
}
