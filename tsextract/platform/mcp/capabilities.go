package mcp

import (
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
)

var capabilities = []string{"tools", "prompts", "resources"}

// checkCapability notes a call at which the SDK would throw. The stand-in goes on, so that the
// definitions are still checked.
func (l *loader) checkCapability(method string, call goja.FunctionCall) {
	protocol, subject := l.Object(call.This), ""
	isRegistration := slices.Contains(registryMethods, method)
	if isRegistration {
		protocol, subject = l.Object(l.Get(protocol, "server")), strings.ToLower(strings.TrimPrefix(method, "register"))+"s"
	} else if method == "setRequestHandler" {
		subject = l.methodOf(call.Argument(0))
	}
	capability, _, _ := strings.Cut(subject, "/")
	s := l.byProtocol[protocol]
	if s == nil || !slices.Contains(capabilities, capability) || isRegistration && s.transport == nil || l.Get(l.Get(protocol, "_capabilities"), capability).ToBoolean() ||
		slices.ContainsFunc(s.undeclared, func(u model.Undeclared) bool { return u.Capability == capability }) {
		return
	}
	options := l.Snapshot(l.Get(protocol, "_options"))
	if slices.ContainsFunc([]*jsontree.Value{options, options.Get("capabilities"), l.Snapshot(l.Get(protocol, "_capabilities"))}, (*jsontree.Value).HidesKeys) {
		return
	}
	s.undeclared = append(s.undeclared, model.Undeclared{
		Capability: capability, Span: l.Callee(), Late: isRegistration, Unsure: len(l.Program.Forced) > 0 || isRegistration && l.UsedUnknown(),
		Caught: l.Program.MaySurvive(l.Trail()),
	})
}
