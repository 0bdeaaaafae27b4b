package secret

import (
	"regexp"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// A pattern is a literal start, which is cheap to search for, and an expression for what follows it.
// The expression's first group, or else all of it, is the secret part.
type pattern struct {
	kind      string
	starts    []string
	rest      func() *regexp.Regexp
	accepts   func(secretPart string) bool // nil accepts all
	isCertain bool
}

func token(kind, rest string, starts ...string) pattern {
	p := lookalike(kind, rest, starts...)
	p.isCertain = true
	return p
}

func lookalike(kind, rest string, starts ...string) pattern {
	return pattern{kind: kind, starts: starts, rest: lazy.Regexp(`^(?:` + rest + `)`)}
}

func (p pattern) onlyIf(accepts func(string) bool) pattern {
	p.accepts = accepts
	return p
}

// The kinds that are told apart after a search.
const (
	urlPasswordKind = "a password in a URL"
	settingKind     = "a setting"
)

// credentials have a form that their issuer made recognisable.
var credentials = []pattern{
	token("an AWS access key", `[A-Z2-7]{16}\b`, "AKIA", "ASIA"),
	token("a GitHub token", `[pousr]_([A-Za-z0-9]{36,})`, "gh"),
	token("a GitHub token", `\w{60,}`, "github_pat_"),
	token("a GitLab token", `[\w-]{20,}`, "glpat-"),
	token("an npm token", `[A-Za-z0-9]{36,}`, "npm_"),
	token("a PyPI token", `[\w-]{50,}`, "pypi-AgE"),
	token("an Anthropic API key", `[\w-]{32,}`, "sk-ant-"),
	token("an OpenAI API key", `(?:proj|svcacct|admin)-([\w-]{32,})`, "sk-"),
	token("an OpenRouter API key", `[0-9a-f]{64}`, "sk-or-v1-"),
	token("an API key", `[A-Za-z0-9]{32,}`, "sk-"),
	token("a Google API key", `[\w-]{35}`, "AIza"),
	token("a Google OAuth client secret", `[\w-]{28}`, "GOCSPX-"),
	token("a Hugging Face token", `[A-Za-z]{34,}`, "hf_"),
	token("a Groq API key", `[A-Za-z0-9]{48,}`, "gsk_"),
	token("a Stripe secret key", `[A-Za-z0-9]{20,}`, "sk_live_", "rk_live_"),
	token("a Slack token", `[abeprs]-(\d[A-Za-z0-9-]{20,})`, "xox"),
	token("a Slack webhook", `T\w+/B\w+/(\w{20,})`, "hooks.slack.com/services/"),
	token("a Discord webhook", `\d+/([\w-]{60,})`, "discord.com/api/webhooks/"),
	token("a SendGrid API key", `[\w-]{22}\.[\w-]{43}`, "SG."),
	token("a DigitalOcean token", `[0-9a-f]{64}`, "dop_v1_"),
	token("a Linear API key", `[A-Za-z0-9]{40}`, "lin_api_"),
	token("a Shopify token", `[0-9a-f]{32}`, "shpat_"),
	// In code, the lines of a key are often joined by a written-out \n.
	token("a private key", `[A-Z ]*PRIVATE KEY-----(?:\s|\\+[nr])*([A-Za-z0-9+/]{16}(?:[A-Za-z0-9+/=\s]|\\+[nr])+)`, "-----BEGIN "),
}

// lookalikes are often secret and often not: enough to hide, too little to accuse.
var lookalikes = []pattern{
	lookalike("a JSON Web Token", `[\w-]{8,}\.eyJ[\w-]{8,}\.([\w-]{16,})`, "eyJ"),
	lookalike(urlPasswordKind, `[^\s:/@"'\\]*:([^\s/@"'\\${}<>]{3,})@`, "://"),
	lookalike("a bearer token", `[\w.~+/-]{20,}`, "Bearer "),
	lookalike("a Stripe test key", `[A-Za-z0-9]{20,}`, "sk_test_"),
	lookalike(settingKind, `["']?([^\s"'\\$<*(),;]{6,})`, "KEY=", "TOKEN=", "SECRET=", "PASSWORD=", "authToken=", "_password="),
}
