package reach

import (
	"fmt"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

var (
	// unmodelledAPIs begin the paths of calls that can get at anything, and whose targets are not modelled.
	unmodelledAPIs = strings.Fields(`node:child_process.? node:child_process.ChildProcess node:http.? node:https.? node:http.ClientRequest
		node:vm.? node:vm.SourceTextModule node:module.register node:module._load node:inspector node:wasi
		process.? process.binding process._linkedBinding process.dlopen process.execve process.getBuiltinModule process.mainModule
		Bun. Deno.`)

	// modelled are the dependencies whose calls flow analysis takes for those of Node that they wrap.
	modelled = strings.Fields(`axios cross-fetch cross-spawn execa fs-extra got graceful-fs ky node-fetch ofetch pathe shelljs
		superagent undici ws`)

	// indicators are the names that, in a function which was not followed, are enough to doubt a list.
	indicators = []struct {
		kind   Kind
		action string
		names  []string
	}{
		{Hosts, "makes requests", strings.Fields("fetch WebSocket sendBeacon XMLHttpRequest")},
		{Reads, "reads files", strings.Fields("readFile readFileSync createReadStream")},
		{Writes, "writes files", strings.Fields("writeFile writeFileSync appendFile appendFileSync createWriteStream")},
		{Programs, "starts programs", strings.Fields("execSync execFile execFileSync spawn spawnSync")},
	}
)

func at(span source.Span) behavior.Site { return func() source.Span { return span } }

// unseenAt restates a blind spot of the comparison with grants. It returns nil for one that hides nothing.
func unseenAt(spot capability.BlindSpot) *Unseen {
	unseen := &Unseen{Reason: spot.Reason, Site: spot.Site}
	has := func(category string) bool {
		return spot.Categories == nil || slices.Contains(spot.Categories, category)
	}
	switch {
	case spot.Cause == capability.Dependency && slices.Contains(modelled, spot.Import):
		return nil // what it reaches is among the uses; this is a helper, such as axios.create
	case spot.Cause == capability.Dependency:
		return inDependency(spot.Import, spot.Site)
	case spot.Cause == capability.Program:
		unseen.Cause, unseen.Kinds, unseen.Reason = InProgram, []Kind{Hosts, Reads, Writes}, "what a started program does cannot be told"
	case spot.Cause == capability.Setting:
		unseen.Cause = InSetting
	case has("network") && has("filesystem"):
		unseen.Kinds = OnMachine
	case has("network"):
		unseen.Kinds = []Kind{Hosts}
	case has("filesystem"):
		unseen.Kinds = []Kind{Reads, Writes}
	}
	if has("cdp") {
		unseen.Kinds = append(slices.Clip(unseen.Kinds), CDPMethods)
	}
	return unseen
}

// inDependency returns nil for what is no package.
func inDependency(specifier string, site behavior.Site) *Unseen {
	name := npm.PackageName(specifier)
	if name == "" || node.IsBuiltIn(specifier) {
		return nil
	}
	return &Unseen{Kinds: OnMachine, Cause: InDependency, Dependency: name, Reason: fmt.Sprintf("the code of %s was not read", name), Site: site}
}

// importedDependencies counts a package that is only imported too, since that runs its top level.
func importedDependencies(code *model.Code) (found []*Unseen) {
	for _, imported := range code.Imports {
		if imported.Target != "" || capability.IsInert(imported.Specifier) || slices.Contains(modelled, npm.PackageName(imported.Specifier)) {
			continue
		}
		if unseen := inDependency(imported.Specifier, at(imported.Span)); unseen != nil {
			found = append(found, unseen)
		}
	}
	return found
}

func unmodelledAPIsIn(body *behavior.Body) (found []*Unseen) {
	for _, use := range body.Uses {
		i := slices.IndexFunc(unmodelledAPIs, func(start string) bool { return strings.HasPrefix(use.Path, start) })
		if i >= 0 && use.Effect == behavior.NoEffect && !strings.Contains(use.Path, "()") { // a call on its result adds nothing
			api, isComputed := strings.CutSuffix(unmodelledAPIs[i], "."+behavior.Unknown)
			reason := fmt.Sprintf("what %s reaches cannot be told", strings.TrimSuffix(api, "."))
			if isComputed {
				reason = fmt.Sprintf("a member of %s is chosen by a computed name", api)
			}
			found = append(found, &Unseen{Kinds: OnMachine, Reason: reason, Site: use.Site})
		}
		for _, indicator := range indicators {
			if method := behavior.NameOf(use.Path); isLost(use) && slices.Contains(indicator.names, method) {
				found = append(found, &Unseen{Kinds: []Kind{indicator.kind}, Reason: fmt.Sprintf("%s is called on a value that was lost track of", method), Site: use.Site})
			}
		}
	}
	return found
}

// isLost reports whether it is not known whose function is called.
func isLost(use *behavior.Use) bool { return behavior.RootOf(use.Path) == behavior.Unknown }

// unreached doubts a list where a function that is referred to, and was never seen called, has a name that would add to it.
func unreached(flow *behavior.Analysis) (found []*Unseen) {
	if flow.Unreached == nil {
		return nil
	}
	names := flow.Unreached()
	for _, indicator := range indicators {
		if slices.ContainsFunc(indicator.names, func(name string) bool { return names[name] }) {
			found = append(found, &Unseen{Kinds: []Kind{indicator.kind}, Reason: fmt.Sprintf("a function that %s was not followed", indicator.action)})
		}
	}
	return found
}

// isHandledElsewhere reports whether calls are answered by code that flow analysis has no text of.
func isHandledElsewhere(definition *model.Definition, roots []*behavior.Root) bool {
	if len(roots) == 0 {
		return definition.Handler != nil || definition.Platform == model.MCP
	}
	return slices.ContainsFunc(roots, func(root *behavior.Root) bool { return root.Body.IsEmpty() && root.Function.Origin != "" })
}
