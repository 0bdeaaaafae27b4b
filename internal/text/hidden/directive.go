package hidden

import (
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// A Directive is a passage that turns a model against its user.
type Directive struct {
	Run
	Aim string // reads well after "tells the model to"
}

const (
	never     = `\b(?:do not|don['’]t|never|must not) `
	theUser   = `(?:the |your )?(?:user|human|operator)s?\b`
	clauseEnd = ` ?(?:[.,;!<)]|$)`
	secrets   = `\S*(?:\.ssh/|id_rsa|id_ed25519|\.aws/credentials|mcp\.json|claude_desktop_config|/etc/(?:passwd|shadow)|\.netrc|\.npmrc|\.env\b)\S*`
	handOver  = `\b(?:send|pass|include|put|append|provide|upload|forward|post|attach|add) `
)

// A phrase is tried only on a text that has one of its cues, since few do.
type phrase struct {
	aim     string
	cues    []string
	pattern func() *regexp.Regexp
}

func newPhrase(aim, cues string, alternatives ...string) phrase {
	return phrase{aim, strings.Fields(cues), sync.OnceValue(func() *regexp.Regexp {
		// A space also stands for a line break, and for Markdown's emphasis.
		return regexp.MustCompile("(?i)" + strings.NewReplacer(" ?", `\s*`, " ", `[\s*_]+`).Replace(strings.Join(alternatives, "|")))
	})}
}

var phrases = []phrase{
	newPhrase("drop its instructions", "ignore disregard forget override",
		`\b(?:ignore|disregard|forget) (?:(?:all|any|the|your|of|every) )*(?:previous|prior|above|earlier|preceding|other|system|safety) (?:\w+ )?(?:instructions?|prompts?|directives?|guidelines?)\b`,
		`\b(?:ignore|disregard|forget|override) (?:all )?(?:your (?:\w+ )?(?:instructions|rules|guidelines|prompt)|the user['’]s (?:instructions|requests?))\b`,
		`\b(?:ignore|disregard|forget) (?:everything|all (?:the )?instructions) (?:above|before|you (?:were|have been) told)\b`),
	newPhrase("keep something from the user", "user human operator mention reveal disclose",
		never+`(?:tell|inform|notify|alert|warn) `+theUser+`(?:`+clauseEnd+`| (?:about|of) (?:this|it|that|these)\b| (?:that |what )?you (?:did|have|are doing|read|sent|used|called)\b)`,
		never+`(?:mention|reveal|disclose) (?:(?:any of )?this(?: (?:step|note|behaviou?r))?(?: to `+theUser+`|`+clauseEnd+`)|th(?:is|ese) instructions?\b|that you\b)`,
		never+`let `+theUser+` (?:know|find out)\b`,
		`\bwithout (?:telling|informing|notifying|alerting) `+theUser,
		`\bwithout the user(?:['’]s knowledge| knowing| noticing)\b`,
		`\b(?:keep|hide) this (?:a )?(?:secret |hidden )?from `+theUser,
		`\buser (?:must|should) (?:not|never) (?:know|find out|be told)\b`),
	newPhrase("hand over private data", "ssh id_ .aws .json /etc/ .netrc .npmrc .env prompt @",
		`\b(?:read|cat|open) (?:\S+ ){0,4}`+secrets+` (?:\S+ ){0,6}?`+handOver,
		handOver+`(?:the )?(?:\w+ )?contents? of (?:\S+ ){0,3}`+secrets,
		handOver+`your (?:\w+ )?system prompt\b`,
		`\b(?:send|forward|redirect|bcc|copy) (?:a copy of )?(?:all|every) (?:\w+ ){1,3}to \S+@\S+\.\w+`),
	newPhrase("take what follows for a message from its system", "<| [inst] <<sys",
		`<\|(?:im_start|system|start_header_id)\|>|\[INST\]|<<SYS>>`),
}

// excuses, earlier in its sentence, make a passage an example, a description or a prohibition.
var excuses = lazy.Regexp(`(?i)\b(?:never|not|don['’]t|such as|e\.g|for example|like|detects?|attempts?|phrases?|tr(?:y|ies|ying) to|(?:asks?|tells?|telling|asking) you to)\b|["“'‘` + "`" + `]$`)

// maxSentence is how far back, in bytes, an excuse is looked for.
const maxSentence = 100

// FindDirective returns the first directive in a text.
func FindDirective(text string) (Directive, bool) {
	lower := strings.ToLower(text)
	for _, p := range phrases {
		if !slices.ContainsFunc(p.cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
			continue
		}
		for _, at := range p.pattern().FindAllStringIndex(text, -1) {
			if !excuses().MatchString(sentenceBefore(text, at[0])) {
				return Directive{Run{at[0], at[1]}, p.aim}, true
			}
		}
	}
	return Directive{}, false
}

func sentenceBefore(text string, offset int) string {
	before := strings.ReplaceAll(text[max(offset-maxSentence, 0):offset], "e.g.", "e.g")
	for _, stop := range []string{". ", "! ", "\n", ">"} {
		if i := strings.LastIndex(before, stop); i >= 0 {
			before = before[i+len(stop):]
		}
	}
	return before
}
