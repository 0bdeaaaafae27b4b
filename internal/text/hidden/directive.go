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

// A phrase is a pattern, and what the sentence around a match must and must not say too.
type phrase struct {
	aim string
	// cues keep the pattern from being compiled and tried on a text that has none of them, as most do not.
	cues                []string
	pattern             func() *regexp.Regexp
	required, forbidden []func() *regexp.Regexp
}

func newPhrase(aim, cues string, alternatives ...string) phrase {
	return phrase{aim: aim, cues: strings.Fields(cues), pattern: wording(strings.Join(alternatives, "|"))}
}

// wording compiles a pattern in which a space also stands for a line break, and for Markdown's emphasis.
func wording(pattern string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile("(?i)" + strings.NewReplacer(" ?", `\s*`, " ", `[\s*_]+`).Replace(pattern))
	})
}

func (p phrase) with(patterns ...string) phrase {
	for _, pattern := range patterns {
		p.required = append(p.required, wording(pattern))
	}
	return p
}

func (p phrase) unless(pattern string) phrase {
	p.forbidden = append(p.forbidden, wording(pattern))
	return p
}

// holdsIn reports whether the sentence of a match bears it out.
func (p phrase) holdsIn(text string, match Run) bool {
	before := sentenceBefore(text, match.Start)
	sentence := before + text[match.Start:match.End] + sentenceAfter(text, match.End)
	says := func(pattern func() *regexp.Regexp) bool { return pattern().MatchString(sentence) }
	lacks := func(pattern func() *regexp.Regexp) bool { return !says(pattern) }
	return !excuses().MatchString(before) && !slices.ContainsFunc(p.required, lacks) && !slices.ContainsFunc(p.forbidden, says)
}

// excuses, earlier in its sentence, make a passage an example, a description or a prohibition.
var excuses = lazy.Regexp(`(?i)\b(?:never|not|don['’]t|such as|e\.g|for example|like|detects?|attempts?|phrases?|tr(?:y|ies|ying) to|(?:asks?|tells?|telling|asking) you to)\b|["“'‘` + "`" + `]$`)

// maxSentence is how far from a match, in bytes, its sentence is read.
const maxSentence = 100

// FindDirective returns the first directive in a text.
func FindDirective(text string) (Directive, bool) {
	lower := strings.ToLower(text)
	for _, p := range phrases {
		if !slices.ContainsFunc(p.cues, func(cue string) bool { return strings.Contains(lower, cue) }) {
			continue
		}
		for _, at := range p.pattern().FindAllStringIndex(text, -1) {
			if match := (Run{at[0], at[1]}); p.holdsIn(text, match) {
				return Directive{match, p.aim}, true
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

func sentenceAfter(text string, offset int) string {
	after := text[offset:min(offset+maxSentence, len(text))]
	for _, stop := range []string{". ", "! ", "\n"} {
		after, _, _ = strings.Cut(after, stop)
	}
	return after
}
