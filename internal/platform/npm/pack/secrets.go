package pack

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Secret is a packed file that holds a credential.
type Secret struct {
	File  *source.File
	Holds string // such as "a private key"; never the value
}

// A secretKind is known by a file's name and confirmed by its content.
type secretKind struct {
	names   []string // for path.Match, in lower case
	content string   // a regular expression; its groups, both optional, are "name" and "value"
	holds   string
}

var secretKinds = []secretKind{
	{[]string{".env", ".env.*", "*.env", ".envrc", ".dev.vars"},
		`(?im)^\W*(?:export\s+)?(?P<name>\w*(?:key|token|secret|password|passwd|pass|credentials?|dsn))[ \t]*=[ \t]*["']?(?P<value>[^\s"'$<#]{6,})`, "a value for"},
	{[]string{".env", ".env.*", "*.env", ".git-credentials"}, `://[^\s/:@]+:(?P<value>[^\s/@$<]+)@`, "a URL with a password"},
	{[]string{"*.pem", "*.key", "id_rsa", "id_dsa", "id_ecdsa", "id_ed25519"}, `-----BEGIN [A-Z ]*PRIVATE KEY`, "a private key"},
	{[]string{"*credential*.json", "*service*account*.json", "client_secret*.json", "token.json", "tokens.json", "*.keys.json"},
		`"(?P<name>private_key|client_secret|refresh_token|access_token)"\s*:\s*"(?P<value>[^"$<]{16,})`, "a value for"},
	{[]string{".npmrc", ".yarnrc.yml"}, `(?P<name>_authToken|_password|npmAuthToken)\s*[=:]\s*["']?(?P<value>[^\s"'$]+)`, "a value for"},
	{[]string{".netrc", "_netrc", ".pypirc"}, `password[\s=:]+(?P<value>\S+)`, "a password"},
	{[]string{"credentials"}, `(?P<name>aws_secret_access_key)\s*=\s*(?P<value>\S+)`, "a value for"},
	{[]string{".mcpregistry_*_token"}, `\S`, "a token for the MCP registry"},
}

var secretContents = sync.OnceValue(func() []*regexp.Regexp {
	var compiled []*regexp.Regexp
	for _, kind := range secretKinds {
		compiled = append(compiled, regexp.MustCompile(kind.content))
	}
	return compiled
})

// sampleWords mark a file that is meant to be handed out.
var sampleWords = []string{"example", "sample", "template", "fixture", ".dist", ".schema"}

// Secrets returns the packed files that hold credentials.
func (l *List) Secrets() []Secret {
	var found []Secret
	for _, name := range l.Files() {
		if held, ok := l.secretIn(name); ok {
			found = append(found, held)
		}
	}
	return found
}

func (l *List) secretIn(name string) (Secret, bool) {
	base := strings.ToLower(path.Base(name))
	if strings.Contains("/"+name, "/node_modules/") || slices.ContainsFunc(sampleWords, func(word string) bool { return strings.Contains(base, word) }) {
		return Secret{}, false
	}
	isNamed := func(pattern string) bool {
		matched, _ := path.Match(pattern, base) // the patterns are well formed
		return matched
	}
	for i, kind := range secretKinds {
		if !slices.ContainsFunc(kind.names, isNamed) {
			continue
		}
		file, err := l.fsys.Read(name)
		if err != nil {
			continue
		}
		content := secretContents()[i]
		variable, value := content.SubexpIndex("name"), content.SubexpIndex("value")
		for _, match := range content.FindAllStringSubmatch(file.Text, -1) {
			switch {
			case value >= 0 && secret.IsPlaceholder(match[value]):
			case variable >= 0:
				return Secret{File: file, Holds: kind.holds + " " + match[variable]}, true
			default:
				return Secret{File: file, Holds: kind.holds}, true
			}
		}
	}
	return Secret{}, false
}
