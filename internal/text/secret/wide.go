package secret

import (
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

func isNoStandIn(value string) bool { return !isStandIn(value) }

// isScrambled is isRandom for what may be only a piece.
func isScrambled(value string) bool {
	return changesIn(value) >= 2 && !isStandIn(value) && (isRandom(value) || !technicalTerm().MatchString(value))
}

var widePatterns = sync.OnceValue(func() *table {
	const quote = "\\\\?[\"'`]"
	return newTable([]pattern{
		// curl -u user:password, and btoa("user:password")
		lookalike("a password", `(?:[ =]|`+quote+`, ?)(?:`+quote+`)?[\w.@+-]+:([^\s"'\x60\\]+)`, "-u", "--user").onlyIf(isNoStandIn),
		lookalike("a password", quote+`[\w.@+-]+:([^\s"'\x60\\]+)`+quote, "btoa(", "Buffer.from(").onlyIf(isNoStandIn),
		// mysql -pPASSWORD, and sshpass -p PASSWORD
		lookalike("a password", `[^\n"'\x60|;]{0,200}? -p["']?([^\s"'\x60\\]+)`, "mysql", "mariadb").onlyIf(isNoStandIn),
		lookalike("a password", `[^\n"'\x60|;]{0,200}? -p ?["']?([^\s"'\x60\\]+)`, "sshpass", "docker login", "mongosh").onlyIf(isNoStandIn),
		lookalike("a password", `[^\n"'\x60|;]{0,200}? -a ["']?([^\s"'\x60\\]+)`, "redis-cli").onlyIf(isNoStandIn),
		lookalike("a password", `[a-z]+:\w+/([^\s"'\x60\\]+)@`, "jdbc:oracle:").onlyIf(isNoStandIn),
		// jwt.sign(claims, "SECRET"), and createHmac("sha256", "SECRET")
		lookalike("a signing secret", `(?:\{[^{}]{0,200}\}|[^,(){}\n]{1,80}), ?`+quote+`([^\n"'\x60\\]+)`, "jwt.sign(", "jwt.verify(", "createHmac(").onlyIf(isNoStandIn),
		// https://user:p@$$word@host, and https://TOKEN@host
		lookalike("a password", `[^\s:/@"'\\]*:([^\s/"'\x60\\]+)@`, "://").onlyIf(isNoStandIn),
		lookalike("a token in a URL", `([\w-]+)(?::[\w-]*)?@`, "://").onlyIf(isRandom),
		lookalike("a token in a URL", `\d+:([\w-]{30,})`, "/bot"),
		lookalike("a token in a URL", `(?:[\w.@/-]*/)?([\w-]{16,})`, "hooks.", "hooks/", "webhook").onlyIf(isRandom),
		lookalike("a bearer token", `[\w.~+/=-]{8,}`, "Bearer ", "bearer ", "Basic ").onlyIf(isScrambled),
		// What is left of an issuer's token after a cut, or where code joins it from pieces.
		lookalike("part of a token", `[\w-]{8,}`, "ghp_", "gho_", "ghs_", "ghu_", "ghr_", "github_pat_", "glpat-", "npm_", "sk-", "sk_live_",
			"xoxb-", "xoxp-", "AKIA", "AIza", "hf_", "gsk_", "whsec_", "ntn_", "secret_", "xai-", "pplx-", "tvly-").onlyIf(isScrambled),
	})
})

// hintAnchors has a part of each word in hints.
var hintAnchors = sync.OnceValue(func() *anchors {
	return newAnchors(slices.Concat(nameEnds, []string{"sig", "license", "session", "appid", "auth", "credential", "cookie", "pass", "pwd"}))
})

// searchWidely returns what searchStrictly misses, and much of what it finds too.
func searchWidely(text string) []Match {
	matches, covered := widePatterns().search(text), 0
	for at := range hintAnchors().in(text) {
		if at < covered {
			continue
		}
		start, end := at, at
		for start > max(at-maxName, 0) && isInName(text[start-1]) {
			start--
		}
		for end < min(at+maxName, len(text)) && isInName(text[end]) {
			end++
		}
		covered = end
		if end == len(text) || strings.IndexByte("\"'`\\:=|?!,()> \t", text[end]) < 0 {
			continue
		}
		p := place{name: text[start:end], rest: text[end:min(end+maxNamedLength, len(text))], inQuery: start > 0 && (text[start-1] == '?' || text[start-1] == '&')}
		if match, found := p.value(); found {
			match.Start, match.hideFrom, match.End = end+match.Start, end+match.Start, end+match.End
			matches = append(matches, match)
		}
	}
	return matches
}

var (
	longLiteral = lazy.Regexp(`(?:["'\x60]|://[^\s"'\x60]{0,200}/)([\w+/=-]{20,})`)
	// openValue matches the name of a random value that is no secret, at the end of a text.
	openValue = lazy.Regexp(`(?i:digest|hash|sha\d*|integrity|checksum|commit|revision|uuid|\bid|_id|page_?token|cursor)\W{0,8}$|[a-z]I[dD]\W{0,8}$`)
)

// searchUnnamed returns the strings that look drawn, whatever their place: `new Client("k3Jq8ZtV1mWc5RbN7yHd")`,
// or a step of an address. That is reason enough to keep them out of an excerpt, but not out of a schema.
func searchUnnamed(text string) (matches []Match) {
	const maxBytesPerChange = 4
	for _, found := range longLiteral().FindAllStringSubmatchIndex(text, -1) {
		start, end := found[2], found[3]
		value := text[start:end]
		if hasDigit(value) && changesIn(value)*maxBytesPerChange >= len(value) && !isStandIn(value) && !openValue().MatchString(text[max(start-maxName, 0):start]) {
			matches = append(matches, Match{hideFrom: start, End: end})
		}
	}
	return matches
}

func isInName(c byte) bool { return isAlphanumeric(c) || c == '_' || c == '-' }

// A place is a name in a text, and what follows it.
type place struct {
	name, rest string
	inQuery    bool
}

const scheme = `(?i:(?:bearer|basic|token) +)?`

var (
	// assignment reaches the quote in `token = "`, `"token": ["`, `"--token", "` and `token: options.token ?? "`.
	assignment = lazy.Regexp(`^(?:\\?["'\x60]\]?|\)|: ?string)?[ \t]{0,40}([:,(]|={1,3}|!==?|\|\|=?|\?\?=?| )\s{0,40}(?:[\w.?]+ ?(?:\|\||\?\?)\s{0,40})*\[?(\\?["'\x60])`)
	// schemaDefault does so in `token: z.string().default("` and `"token": { "type": "string", "default": "`.
	schemaDefault = lazy.Regexp(`^["']?\s*(:)\s*(?:\{[^{}]*?\bdefault["']?\s*:|\w+(?:\s*\.\w+\((?:[^()]|\([^()]*\))*\))*?\s*\.default\()\s*(["'\x60])`)
	// element is the value in `<password>abc</password>`.
	element = lazy.Regexp(`^>([^\s<]+)</`)
	// unquoted is the value in `X-Api-Key: abc`, `?key=abc`, `--token abc` and `the password is abc`.
	unquoted      = lazy.Regexp(`^(=|: {0,3}| = | is | )` + scheme + `([^\s"'\x60&;,()\\<>{}\[\]]*[^\s"'\x60&;,()\\<>{}\[\].])(\()?`)
	leadingScheme = lazy.Regexp(`^` + scheme)
)

// value returns the secret that follows the name, with offsets into rest.
func (p place) value() (Match, bool) {
	h := hintOf(p.name)
	if h == noHint {
		return Match{}, false
	}
	if p.inQuery {
		h = max(h, tokenHint)
	}
	found := assignment().FindStringSubmatchIndex(p.rest)
	if found == nil && strings.Contains(p.rest, "default") {
		found = schemaDefault().FindStringSubmatchIndex(p.rest)
	}
	if found != nil {
		return p.quotedValue(h, p.rest[found[2]:found[3]], p.rest[found[4]:found[5]], found[1])
	}
	if found := element().FindStringSubmatchIndex(p.rest); found != nil {
		return p.judge(h, found[2], found[3], false)
	}
	// A value that is called is code.
	if found := unquoted().FindStringSubmatchIndex(p.rest); found != nil && found[6] < 0 {
		return p.unquotedValue(h, p.rest[found[2]:found[3]], found[4], found[5])
	}
	return Match{}, false
}

// isOptionOrHeader is true of --token and X-Api-Key, which cannot be names in code.
func (p place) isOptionOrHeader() bool {
	return strings.Contains(p.name, "-") || p.name == "Authorization"
}

func (p place) quotedValue(h hint, operator, quote string, start int) (Match, bool) {
	// In `"token=" + x`, the quote closes a string.
	if start == len(p.rest) || strings.IndexByte(" ,;:)]}", p.rest[start]) >= 0 {
		return Match{}, false
	}
	// In `["token", "next-in-the-list"]` and `getToken("its-name")`, the name says little of the string.
	isLoose := strings.Contains(",( ", operator) && !p.isOptionOrHeader() //nolint:gocritic // the operator is one of these, or empty
	if isLoose {
		h = faintHint
	}
	start += len(leadingScheme().FindString(p.rest[start:]))
	end := start
	for end < len(p.rest) && p.rest[end] != '\n' && p.rest[end] != '\r' && !strings.HasPrefix(p.rest[end:], quote) {
		if p.rest[end] == '\\' {
			end++
		}
		end++
	}
	return p.judge(h, start, min(end, len(p.rest)), !isLoose)
}

func (p place) unquotedValue(h hint, separator string, start, end int) (Match, bool) {
	isOption := strings.HasPrefix(p.name, "--")
	isSyntax := p.inQuery && separator == "=" || isOption || p.isOptionOrHeader() && separator[0] == ':'
	switch {
	case separator == " " && !isOption:
		h = faintHint
	case separator == " " || !isSyntax: // it may be a word or a variable
		h = min(h, fairHint)
	}
	return p.judge(h, start, end, isSyntax)
}

// judge lets a value be reported only if its place, its name and its own form all say that it is secret.
func (p place) judge(h hint, start, end int, isPlain bool) (Match, bool) {
	value := p.rest[start:end]
	if !h.hides(value) {
		return Match{}, false
	}
	isSure := isPlain && hintOf(p.name) >= tokenHint && isRandom(value)
	return Match{Kind: namedKind, Start: start, End: end, name: p.name, isDoubtful: !isSure}, true
}
