package registry

import (
	"fmt"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// Limits, in bytes of compact JSON.
const (
	maxSize     = 128 << 10
	maxMetaSize = 4 << 10
)

const (
	plainVersion = `v?\d+(\.\d+){0,3}(-[0-9A-Za-z.-]+)?`
	metaKey      = "io.modelcontextprotocol.registry/publisher-provided"
)

var (
	operatorRange = lazy.Regexp(`^(([\^~=]|[<>]=?)\s*` + plainVersion + `|` + plainVersion + `(\s-\s*` + plainVersion + `|(\s*\|\|\s*` + plainVersion + `)+))$`)
	dottedVersion = lazy.Regexp(`^(v?\d+|[xX*])(\.(\d+|[xX*])){1,2}(-[0-9A-Za-z.-]+)?$`)
	urlVariable   = lazy.Regexp(`\{([^}]+)\}`)
)

// privateDomains never lead to a server that the public can reach.
var privateDomains = []string{"localhost", "local", "internal", "home.arpa"}

// A checker collects the violations that a schema cannot express.
type checker struct{ violations []manifest.Violation }

func (c *checker) refuse(value *jsontree.Value, format string, arguments ...any) {
	span := value.Span
	if value.Kind == jsontree.Object {
		span = manifest.Opening(value)
	}
	c.violations = append(c.violations, manifest.Violation{Fault: manifest.WrongValue, Span: span, Value: value, Message: fmt.Sprintf(format, arguments...)})
}

func semanticViolations(root *jsontree.Value) []manifest.Violation {
	var c checker
	packages, remotes := root.Get("packages").Elements(), root.Get("remotes").Elements()
	if len(packages)+len(remotes) == 0 && !root.Get("websiteUrl").Truthy() {
		c.refuse(root, `there is nothing under "packages", "remotes" or "websiteUrl"`)
	}
	if size := len(root.JSON()); size > maxSize {
		c.refuse(root, "the entry has %d bytes, and at most %d are allowed", size, maxSize)
	}
	if meta := root.Get("_meta", metaKey); meta != nil && len(meta.JSON()) > maxMetaSize {
		c.refuse(meta, "the publisher's metadata has %d bytes, and at most %d are allowed", len(meta.JSON()), maxMetaSize)
	}
	c.version(root.Get("version"))
	for _, entry := range packages {
		c.version(entry.Get("version"))
		var variables []string
		for _, variable := range entry.Get("environmentVariables").Elements() {
			variables = append(variables, variable.Get("name").Str())
		}
		for _, argument := range slices.Concat(entry.Get("runtimeArguments").Elements(), entry.Get("packageArguments").Elements()) {
			c.argument(argument)
			variables = append(variables, argument.Get("name").Str(), argument.Get("valueHint").Str())
		}
		c.template(entry.Get("transport", "url"), "an environment variable or an argument", func(name string) bool { return slices.Contains(variables, name) })
	}
	for _, remote := range remotes {
		c.template(remote.Get("url"), `a key of "variables"`, func(name string) bool { return remote.Get("variables", name) != nil })
		c.publicHost(remote.Get("url"))
	}
	return c.violations
}

func (c *checker) version(version *jsontree.Value) {
	switch text := strings.TrimSpace(version.Str()); {
	case operatorRange().MatchString(text):
		c.refuse(version, "%q is a range, not one version", version.Text)
	case dottedVersion().MatchString(text) && strings.ContainsAny(text, "xX*"): // in a suffix too: 1.0.0-next.1
		c.refuse(version, "%q counts as a range for the x or * in it", version.Text)
	}
}

func (c *checker) argument(argument *jsontree.Value) {
	switch name := argument.Get("name").Str(); argument.Get("type").Str() {
	case "positional":
		if argument.Get("value").Type() != jsontree.String && argument.Get("valueHint").Type() != jsontree.String {
			c.refuse(argument, `a positional argument has neither "value" nor "valueHint"`)
		}
	case "named":
		for _, key := range []string{"value", "default"} {
			if value := argument.Get(key); name != "" && strings.HasPrefix(value.Str(), name) {
				c.refuse(value, "the %s of %q repeats the argument's name", key, name)
			}
		}
	}
}

func (c *checker) template(address *jsontree.Value, source string, isDeclared func(string) bool) {
	for _, match := range urlVariable().FindAllStringSubmatch(address.Str(), -1) {
		if !isDeclared(match[1]) {
			c.refuse(address, "%q in the URL is not %s", match[0], source)
		}
	}
}

func (c *checker) publicHost(address *jsontree.Value) {
	// A URL with a variable in its host does not parse, and one that is not https breaks the schema.
	parsed, err := url.Parse(address.Str())
	if err != nil || parsed.Scheme != "https" {
		return
	}
	host := strings.TrimSuffix(strings.ToLower(parsed.Hostname()), ".")
	isPrivate := !strings.Contains(host, ".") || slices.ContainsFunc(privateDomains, func(domain string) bool { return strings.HasSuffix("."+host, "."+domain) })
	if ip, err := netip.ParseAddr(host); err == nil {
		isPrivate = !ip.IsGlobalUnicast() || ip.IsPrivate()
	}
	if isPrivate {
		c.refuse(address, "the remote's host %q is not public", host)
	}
}
