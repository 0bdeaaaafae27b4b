package analyzers

import (
	"fmt"
	"slices"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Violation is one in what an MCP server says of itself or lists.
type Violation struct {
	protocol.Violation
	// Subject is the start of a sentence that Found ends, and Consequence is what a refusal costs.
	Subject, Consequence string
	Span                 source.Span
	// Handler is the call that set the handler whose answer it is in, if that answer is not a definition.
	Handler source.Span
}

// Protocol holds each server's information, lists and definitions to the protocol's types.
var Protocol = Share("protocol", "hold what a server lists to the protocol's types", func(pass *analysis.Pass) (found []Violation) {
	code := Code.Of(pass)
	add := func(violations []protocol.Violation, where Violation, isSure bool) {
		for _, v := range violations {
			each := where
			each.Violation, each.Span = v, v.Site.Span().Or(where.Span)
			each.Certain = v.Certain && isSure
			found = append(found, each)
		}
	}
	for _, server := range code.Servers {
		isStarted := !slices.ContainsFunc(code.Definitions, func(d *model.Definition) bool { return d.Inferred && d.Scope == server.Scope })
		if server.Greeting != nil {
			where := Violation{Subject: "the server describes itself with", Consequence: "the client will refuse to connect", Span: server.Span}
			violations := slices.Concat(protocol.Greeting.Check(server.Greeting), protocol.ServerOptions.Check(server.Options))
			add(slices.DeleteFunc(violations, func(v protocol.Violation) bool {
				return v.Effect == protocol.Ignored && v.Path[len(v.Path)-1] == "instructions" && server.Instructions != nil
			}), where, isStarted)
		}
		for _, page := range server.Pages {
			where := Violation{Subject: fmt.Sprintf("the handler of %s returns", page.Method), Consequence: "the client will refuse the list", Span: page.Span, Handler: page.Span}
			add(protocol.Lists[page.Method].Check(page.Result), where, isStarted && page.Result != nil)
		}
	}
	for _, d := range code.Definitions {
		if t := typeOf(d, code.ServerOf(d)); t != "" && d.Fields.HasKnownKeys() {
			where := Violation{Subject: d.String() + " has", Consequence: fmt.Sprintf("the client will refuse the whole list of %ss", d.Kind), Span: d.Span}
			add(slices.DeleteFunc(t.Check(d.Fields), isNameOfTool), where, !d.Inferred && !d.Conditional)
		}
	}
	return found
}, Code)

// isNameOfTool is for name/invalid to report.
func isNameOfTool(v protocol.Violation) bool { return slices.Equal(v.Path, []string{"name"}) }

// typeOf returns the type of a definition's fields, or "" when they are not what the client gets.
// Prompts and resources that are listed by hand are checked with their page.
func typeOf(d *model.Definition, server *model.Server) protocol.Type {
	isRelisted := slices.ContainsFunc(server.Pages, func(page model.Page) bool { return page.Method == "tools/list" })
	isFirst := d.Converter == schema.MCP1 || d.Converter == schema.MCPLegacy
	switch {
	case d.Platform != model.MCP:
		return ""
	case d.Kind == model.Tool && d.Via == "setRequestHandler":
		return protocol.Tool
	case !mount.HasRegistry(d), d.Kind == model.Tool && isRelisted:
		return ""
	case d.Kind == model.Resource:
		return protocol.ResourceOptions
	case d.Kind == model.Prompt && isFirst:
		return protocol.PromptOptions1
	case d.Kind == model.Prompt:
		return protocol.PromptOptions
	case isFirst:
		return protocol.ToolOptions1
	default:
		return protocol.ToolOptions
	}
}
