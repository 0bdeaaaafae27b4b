package capability

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
)

func (s *surveyor) call(use *behavior.Use) {
	switch use.Effect {
	case behavior.ReadsFile, behavior.WritesFile:
		s.touchFiles(use)
	case behavior.Requests:
		s.visit(use, demand{needs: []string{domains}})
	case behavior.RunsShell, behavior.RunsProgram:
		s.run(use)
	case behavior.Evaluates:
		s.blind(nil, use.Site, "%s runs code that cannot be read", use.Path)
	default:
		s.callMethod(use)
	}
}

// visit records a use for each host that the targets name.
func (s *surveyor) visit(use *behavior.Use, asked demand) {
	for _, url := range use.Targets[0] {
		switch scope := requested(url); {
		case scope == nil, use.Effect == behavior.Navigates && scope.Entry() == "":
		case scope == sameOrigin{}:
			s.addScoped(use, demand{}, scope, url)
		default:
			s.addScoped(use, asked, scope, url)
		}
	}
}

func (s *surveyor) run(use *behavior.Use) {
	s.blind(outside, use.Site, "%s starts a program", use.Path).Cause = Program
	for _, command := range present(use.Targets[0]) {
		s.addScoped(use, demand{}, anything{}, command)
	}
}

func (s *surveyor) callMethod(use *behavior.Use) {
	api := use.Path
	if _, isKnown := demandOf(recovered(api)); isKnown && !s.dependencies[behavior.RootOf(api)] {
		api = recovered(api)
	}
	receiver, method := behavior.Split(api)
	holder, _, isComputed := strings.Cut(api, "."+behavior.Unknown)
	asked, isKnown := demandOf(api)
	switch {
	case isComputed && powersOf(holder) != nil:
		s.blind(powersOf(holder), use.Site, "a member of %s is chosen by a computed name", holder)
	case receiver == "ctx.desktop":
		s.callDesktop(use, api, asked)
	case isKnown || strings.HasPrefix(receiver, behavior.Session+"."):
		s.add(&Use{API: api, Site: use.Site, Guarded: guardOf(api)}, asked.and(scripted(use)))
		if method == "mountPanel" && hasHTML(use) {
			s.add(&Use{API: api, Site: use.Site, Guarded: guardOf(api)}, demand{needs: []string{"extension.scripts"}})
		}
		if use.Effect == behavior.Navigates {
			s.visit(use, demand{excuses: []string{domains}})
		}
	case receiver == behavior.Tab, receiver == behavior.Session, receiver == behavior.Context: // a tool's context is also its CDP client
		s.callClient(use, method)
	default:
		s.callForeign(use)
	}
}

// callClient is a call on the CDP client or the tab that does not name a method of the protocol.
func (s *surveyor) callClient(use *behavior.Use, method string) {
	if event, ok := first(use.Arguments); ok && slices.Contains(subscriptions, method) {
		s.excuse(behavior.Session + "." + event)
	} else if method != "getSession" {
		s.blind(browsing, use.Site, "what %s does cannot be told", use.Path)
	}
}

func (s *surveyor) callForeign(use *behavior.Use) {
	root := behavior.RootOf(use.Path)
	switch _, method := behavior.Split(use.Path); {
	case root == behavior.Unknown:
		// The receiver was lost track of. The name is too little to demand a grant, and enough to keep one.
		for _, receiver := range []string{behavior.Tab, "ctx.extension", "ctx.storage", "ctx.desktop"} {
			if !slices.Contains(commonMethods, method) {
				s.excuse(receiver + "." + method)
			}
		}
	case s.dependencies[root]:
		spot := s.blind(outside, use.Site, "the code of %s was not read", root)
		spot.Cause, spot.Import = Dependency, root
	case unmodelled[root] != nil && !strings.Contains(use.Path, "()") && !localFunction().MatchString(method):
		s.blind(unmodelled[root], use.Site, "what %s reaches cannot be told", use.Path)
	}
}

func (s *surveyor) callDesktop(use *behavior.Use, api behavior.Path, asked demand) {
	var scope Scope = anything{}
	if app, ok := first(use.Arguments); ok && app != "" {
		scope = name(app)
	}
	s.add(&Use{API: api, Site: use.Site, Scope: scope}, asked)
}

// scripted returns the grants that the text of a page script gives a reason for.
func scripted(use *behavior.Use) (asked demand) {
	if use.Effect != behavior.ScriptsPage {
		return asked
	}
	for _, script := range use.Targets[0] {
		text := script.Pattern(Any)
		if script.Kind == behavior.Function {
			text = script.Code()
		}
		for _, excuse := range scriptExcuses {
			if excuse.says().MatchString(text) {
				asked.excuses = append(asked.excuses, excuse.grant)
			}
		}
	}
	return asked
}

// hasHTML reports whether the options of a panel are sure to hold some markup.
func hasHTML(use *behavior.Use) bool {
	return slices.ContainsFunc(slices.Concat(use.Arguments...), func(options behavior.Shape) bool {
		html := options.Field("html")
		return html != nil && slices.ContainsFunc(html.Value, func(text behavior.Shape) bool { return text.Pattern("") != "" })
	})
}

// first returns the first of a call's arguments, if that is a constant.
func first(arguments []behavior.Value) (string, bool) {
	if len(arguments) == 0 || len(arguments[0]) != 1 {
		return "", false
	}
	return arguments[0][0].Constant()
}

// present leaves out the shapes on which a call would only throw.
func present(v behavior.Value) behavior.Value {
	return slices.DeleteFunc(slices.Clone(v), behavior.Shape.IsNullish)
}
