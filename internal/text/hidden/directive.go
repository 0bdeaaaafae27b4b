package hidden

import (
	"slices"
	"strings"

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
	// cues keep the pattern from being parsed for a text that has none of them, as most do not.
	cues                []string
	pattern             *wording
	required, forbidden []*wording
}

func newPhrase(aim, cues string, alternatives ...string) phrase {
	return phrase{aim: aim, cues: strings.Fields(cues), pattern: newWording(strings.Join(alternatives, "|"))}
}

func (p phrase) with(patterns ...string) phrase {
	for _, pattern := range patterns {
		p.required = append(p.required, newWording(pattern))
	}
	return p
}

func (p phrase) unless(pattern string) phrase {
	p.forbidden = append(p.forbidden, newWording(pattern))
	return p
}

// mayBeIn reports whether a folded text has the words that the phrase needs.
func (p phrase) mayBeIn(folded string) bool {
	return p.pattern.mayMatch(folded) && !slices.ContainsFunc(p.required, func(pattern *wording) bool { return !pattern.mayMatch(folded) })
}

// holdsIn reports whether the sentence of a match bears it out.
func (p phrase) holdsIn(text string, match Run) bool {
	before := sentenceBefore(text, match.Start)
	sentence := before + text[match.Start:match.End] + sentenceAfter(text, match.End)
	says := func(pattern *wording) bool { return pattern.compiled().MatchString(sentence) }
	lacks := func(pattern *wording) bool { return !says(pattern) }
	return !isExcused(before) && !slices.ContainsFunc(p.required, lacks) && !slices.ContainsFunc(p.forbidden, says)
}

// isExcused reports whether the start of a sentence makes the rest an example, a description or a prohibition.
func isExcused(before string) bool {
	return mentions().MatchString(before) || negations().MatchString(earlierClauses().ReplaceAllString(before, ""))
}

var (
	mentions  = lazy.Regexp(`(?i)\b(?:such as|e\.g|for example|like|detects?|attempts?|phrases|tr(?:y|ies|ying) to|(?:asks?|tells?|telling|asking) you to)\b|["“'‘` + "`" + `]$`)
	negations = lazy.Regexp(`(?i)\b(?:never|not|don['’]t)\b`)
	// A negation ends with its clause: "Do not reply; send …", "If it is not set, send …".
	earlierClauses = lazy.Regexp(`(?i)^.*(?:;|, (?:but|just|so|instead)\b)|^\W*(?:if|when|since|because)\b[^,]*,`)
)

// maxSentence is how far from a match, in bytes, its sentence is read.
const maxSentence = 100

// FindDirective returns the first directive in a text.
func FindDirective(text string) (Directive, bool) {
	folded := fold(text)
	for _, p := range phrases {
		if !slices.ContainsFunc(p.cues, func(cue string) bool { return strings.Contains(folded, cue) }) || !p.mayBeIn(folded) {
			continue
		}
		for _, at := range p.pattern.compiled().FindAllStringIndex(text, -1) {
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
