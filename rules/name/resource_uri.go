package name

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/yosida95/uritemplate/v3"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func resourceAt(address string) rule.Example {
	return registering(`ctx.mcp.registerResource({ name: "note", ` + address + `, read: () => "" });`)
}

var _ = rule.Declare(rule.Rule{
	ID:        "name/resource-uri",
	Severity:  rule.Error,
	Platforms: model.Weavetab | model.MCP,
	Summary:   "A resource has no usable URI or URI template",
	Explanation: "Weavetab skips a resource unless it has exactly one of `uri` and `uriTemplate`, starting with `scheme://`, and the MCP SDK throws on a template with an unclosed `{`. " +
		"The rest are warnings. The SDK normalises each request as a URL and then compares texts, so a fixed URI with an upper-case scheme, a space, a `..` segment or a `{variable}` is listed but cannot be read. " +
		"A template must follow RFC 6570 for clients to expand it.",
	Bad:   resourceAt(`uri: "notes://items/{id}"`),
	Good:  resourceAt(`uriTemplate: "notes://items/{id}"`),
	Needs: rule.Needs(analyzers.Code, analyzers.Mounted),
	Check: func(pass *rule.Pass) {
		for _, d := range rule.Get(pass, analyzers.Code).Of(model.Resource) {
			address, faults := mount.Address(d), rule.Get(pass, analyzers.Mounted).Faults(d)
			problem := rule.Problem{Span: address.Where().Or(d.Span), Severity: rule.Warning}
			switch {
			case faults&mount.BadAddress != 0:
				problem.Severity = rule.Error
				problem.Message, problem.Help = refusal(d)
			case faults&mount.Reserved != 0 || address.Type() != jsontree.String:
			case address == d.Fields.Get("uriTemplate"):
				if _, err := uritemplate.New(address.Text); err != nil {
					problem.Message = fmt.Sprintf("%q is not an RFC 6570 template, so clients may fail to expand it", address.Text)
					problem.Help = `write each variable as {name}, in letters, digits and "_", and percent-encode spaces and quotes`
				} else if scheme, _, _ := strings.Cut(address.Text, ":"); mount.HasRegistry(d) && !strings.HasPrefix(scheme, "{") {
					// What follows the scheme has variables, which a fixed URI must not.
					if cause, help := unreadable(address.Text[:min(len(scheme)+1, len(address.Text))]); cause != "" {
						problem.Message, problem.Help = fmt.Sprintf("no request can match %s: %q %s", d, address.Text, cause), help
					}
				}
			case mount.HasRegistry(d):
				if cause, help := unreadable(address.Text); cause != "" {
					problem.Message, problem.Help = fmt.Sprintf("%s is listed but cannot be read as meant: %q %s", d, address.Text, cause), help
				}
			}
			if problem.Message != "" {
				pass.Report(problem)
			}
		}
	},
})

func refusal(d *model.Definition) (message, help string) {
	uri, template := d.Fields.Get("uri"), d.Fields.Get("uriTemplate")
	skip := fmt.Sprintf("the host will skip %s: ", d)
	switch {
	case uri.Truthy() && template.Truthy():
		return skip + `it has both "uri" and "uriTemplate"`, "keep one of them"
	case mount.IsUnclosed(template.Str()):
		return fmt.Sprintf(`registering %s will fail: %q has an unclosed "{"`, d, template.Text), `close the variable with "}"`
	case mount.Address(d).Str() == "":
		return skip + "it has no URI", `give it a "uri" or a "uriTemplate" that is a string`
	default:
		return skip + fmt.Sprintf("%q has no scheme", mount.Address(d).Text), `start it with a scheme of the plugin's own and "://"`
	}
}

// unreadable finds what WHATWG URL parsing would refuse or change in a URI. Which characters it
// escapes depends on the part, so only those that it always escapes in a path are looked for.
func unreadable(uri string) (cause, help string) {
	scheme, rest, _ := strings.Cut(uri, ":")
	if mount.Scheme(scheme+"://") == "" || scheme == uri {
		return "is not an absolute URL", `start it with a scheme of letters, digits and "-", and "://"`
	}
	if scheme != strings.ToLower(scheme) {
		return "has capitals in its scheme, which requests lose", "write the scheme in lower case"
	}
	rest, hierarchical := strings.CutPrefix(rest, "//")
	if !hierarchical {
		return "", ""
	}
	if i := strings.IndexAny(rest, "?#"); i >= 0 {
		rest = rest[:i]
	}
	authority, segments, hasPath := strings.Cut(rest, "/")
	_, port, _ := strings.Cut(authority[strings.LastIndexAny(authority, "@]")+1:], ":")
	switch {
	case strings.ContainsAny(rest, "{}"):
		return "holds a variable, but is not a template", "register it as a URI template"
	case strings.Trim(port, "0123456789") != "":
		return "has a port that is not a number", `put a "/" in place of the ":"`
	case strings.ContainsFunc(rest, func(r rune) bool { return r <= ' ' || r > '~' || r == '<' || r == '>' }):
		return "has characters that requests escape or refuse", "percent-encode them"
	case slices.ContainsFunc(strings.Split(segments, "/"), func(segment string) bool { return segment == "." || segment == ".." }):
		return "has a dot segment, which requests lose", fmt.Sprintf("write its path as %q", path.Clean("/"+segments))
	case !hasPath && slices.Contains([]string{"http", "https", "ws", "wss", "ftp"}, scheme):
		return `has no path, and requests gain a "/"`, `put a "/" after the host name`
	default:
		return "", ""
	}
}
