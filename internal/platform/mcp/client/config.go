package client

import (
	"cmp"
	"net/url"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// A Config is a file in which a client lists its servers. Its values are as written, and the text of its
// file is redacted.
type Config struct {
	*manifest.Document
	Dialect *Dialect
	Project string // the folder that it configures; "" for a user's file
	// Tables are the members that hold servers, another client's too.
	Tables  []jsontree.Member
	Servers []*Server

	leaks []secret.Match // in order
}

// A Server is one entry.
type Server struct {
	jsontree.Member
	// Scope is the project that it is limited to, in a file that configures several.
	Scope string
	// Words are the command and its arguments.
	Words []*jsontree.Value
	// URL is a remote server's address, under whichever client's key.
	URL    jsontree.Member
	Launch Launch
	// Off says that the user has switched it off.
	Off bool
}

// ReadConfig takes over a document, whose path has forward slashes. It returns nil if that is no configuration.
func ReadConfig(file string, document *manifest.Document) *Config {
	c := &Config{Document: document}
	c.Dialect, c.Project = DialectOf(file)
	for _, key := range ServerKeys {
		if table := document.Root.Member(key); table.Value != nil && (key == c.Dialect.Key || key == "mcpServers" || holdsServers(table.Value)) {
			c.Tables = append(c.Tables, table)
		}
	}
	mentions := func(key string) bool { return key != "servers" && strings.Contains(document.File.Text, key) }
	if c.Dialect == Unknown && len(c.Tables) == 0 && (document.Root != nil || !slices.ContainsFunc(ServerKeys, mentions)) {
		return nil
	}
	if len(c.Tables) == 0 && holdsServers(document.Root) {
		c.Tables = []jsontree.Member{{KeySpan: manifest.Opening(document.Root), Value: document.Root}}
	}
	for _, table := range c.Tables {
		c.add(table.Value, "")
	}
	for _, project := range document.Get("projects").Entries() { // Claude Code's local scope
		c.add(project.Value.Get("mcpServers"), project.Key)
	}
	c.leaks = secret.Leaks(document.File.Text)
	c.redact()
	return c
}

// LeaksIn reports whether a value holds a credential that its form or its place gives away.
func (c *Config) LeaksIn(value *jsontree.Value) bool {
	span := value.Where()
	i, _ := slices.BinarySearchFunc(c.leaks, span.Start, func(leak secret.Match, at int) int { return leak.End - 1 - at })
	return value.Type() == jsontree.String && i < len(c.leaks) && c.leaks[i].End <= span.End
}

func holdsServers(table *jsontree.Value) bool {
	return slices.ContainsFunc(table.Entries(), func(entry jsontree.Member) bool {
		return entry.Value.Get("command") != nil || entry.Value.Get("url") != nil && entry.Value.Get("type") != nil
	})
}

func (c *Config) add(table *jsontree.Value, scope string) {
	for _, entry := range table.Entries() {
		s := &Server{Member: entry, Scope: scope}
		command, args := entry.Value.Get("command"), entry.Value.Get("args")
		if s.Value.Get("command", "path") != nil { // Zed's older form
			command, args = command.Get("path"), command.Get("args")
		}
		if command.Str() != "" {
			s.Words = append([]*jsontree.Value{command}, args.Elements()...)
			s.Launch = launchOf(s.Words)
		}
		for _, key := range slices.Backward(URLKeys) {
			if entry.Value.Get(key) != nil {
				s.URL = entry.Value.Member(key)
			}
		}
		s.Off = c.Dialect.Reads("enabled") && entry.Value.Get("enabled").IsFalse() || c.Dialect.Reads("disabled") && entry.Value.Get("disabled").IsTrue()
		c.Servers = append(c.Servers, s)
	}
}

// Settings returns the environment variables and the headers.
func (s *Server) Settings() []jsontree.Member {
	env := cmp.Or(s.Value.Get("env"), s.Value.Get("command", "env"))
	return slices.Concat(env.Entries(), s.Value.Get("headers").Entries(), s.Value.Get("http_headers").Entries())
}

// Address returns where a remote server is: its URL, or the argument of the proxy mcp-remote. It may be nil.
func (s *Server) Address() *jsontree.Value {
	if i := slices.IndexFunc(s.Words, func(word *jsontree.Value) bool { return strings.HasPrefix(word.Str(), "http") }); i >= 0 && s.Launch.Package == "mcp-remote" {
		return s.Words[i]
	}
	return s.URL.Value
}

// Offers reports whether the entry's own lists of tools leave one to the model.
func (c *Config) Offers(s *Server, tool string) bool {
	for _, member := range s.Value.Entries() {
		isListed := slices.ContainsFunc(member.Value.Elements(), func(name *jsontree.Value) bool { return name.Str() == tool })
		if c.Dialect.Reads(member.Key) && (slices.Contains(includeKeys, member.Key) && !isListed || slices.Contains(excludeKeys, member.Key) && isListed) {
			return false
		}
	}
	return true
}

// Origin returns the scheme and the host of a remote server. It is nil if they are not written out.
func (s *Server) Origin() *url.URL {
	scheme, rest, _ := strings.Cut(strings.TrimSpace(s.Address().Str()), "://")
	authority := rest[:strings.IndexAny(rest+"/", "/?#")]
	host, _, _ := strings.Cut(authority[strings.LastIndexByte(authority, '@')+1:], ":$")
	origin, err := url.Parse(scheme + "://" + host)
	if err != nil || origin.Hostname() == "" || strings.Contains(host, "$") {
		return nil
	}
	return origin
}

// Starts says what the entry starts or calls, without its arguments: "npx notes-server@1.2.0".
func (s *Server) Starts() string {
	words := []string{s.Launch.Program, s.Launch.Spec(), s.Launch.Script}
	if origin := s.Origin(); origin != nil {
		words = append(words, origin.String())
	}
	return strings.Join(slices.DeleteFunc(words, func(word string) bool { return word == "" }), " ")
}
