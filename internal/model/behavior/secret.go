package behavior

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
)

// The paths of secrets that have no name of their own.
const (
	Environment Path = "process.env"
	// ChosenVariable is process.env[name], where the caller chooses the name.
	ChosenVariable Path = "chosen-variable"
	// CredentialFile is the content of a file in which another program keeps the user's keys.
	CredentialFile Path = "credential-file"
	// RequestHeaders are those that axios leaves on the error of a request.
	RequestHeaders Path = "?.config.headers"
)

// noCredential matches the names that only seem to be a credential's: a folder, a count or a switch.
var noCredential = lazy.Regexp(`(?i)^(?:old)?pwd$|tokens$|^(?:use|has|is|no|require|enable|disable|allow|skip|show)_`)

// SecretAt names the secret that a path leads to, or returns "".
func SecretAt(path Path) string {
	path = strings.TrimSuffix(strings.TrimSuffix(path, ".trim()"), ".toString()")
	switch path {
	case Environment:
		return "the whole environment"
	case ChosenVariable:
		return "whichever environment variable the caller names"
	case CredentialFile:
		return "a file of the user's credentials"
	case RequestHeaders:
		return "the credential in a failed request's headers"
	}
	for _, holder := range []Path{Environment + ".", "ctx.config."} {
		if name, ok := strings.CutPrefix(path, holder); ok && !strings.ContainsAny(name, ".(") && secret.IsCredentialName(name) && !noCredential().MatchString(name) {
			return "the credential in " + name
		}
	}
	return ""
}
