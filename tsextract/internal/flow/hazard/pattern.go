package hazard

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/dlclark/regexp2/v2"
	"github.com/dlclark/regexp2/v2/syntax"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// maxPattern is in bytes. A longer pattern is undecided.
const maxPattern = 2000

// matchTimeout is for a pattern that backtracks even on a few characters. No sound one comes near it.
const matchTimeout = 2 * time.Second

// A Verdict is what one outcome of a test says of each hazard. Of those in neither set, it is refuted
// that the test stops them.
type Verdict struct{ Proved, Undecided Set }

// A Pattern is a JavaScript regular expression. It is compiled when first needed.
type Pattern struct {
	Source, Flags string
	// Matching returns the hazards that a text cannot hold if it matches, and Failing if it does not.
	Matching, Failing func() Verdict
	// Linear returns the pattern in a form that is safe to run on long text, or nil when it has none.
	Linear func() *regexp.Regexp

	compiled func() *regexp2.Regexp
	tree     func() *syntax.RegexNode
	timedOut bool
	extracts []Set
	rewrites map[replacing]Rewrite
}

type replacing struct {
	with  string
	count int
}

// NewPattern returns a pattern.
func NewPattern(source, flags string) *Pattern {
	p := &Pattern{Source: source, Flags: flags, rewrites: map[replacing]Rewrite{}}
	p.compiled, p.tree, p.Linear = sync.OnceValue(p.compile), sync.OnceValue(p.parse), sync.OnceValue(p.compileLinear)
	p.Matching, p.Failing = sync.OnceValue(p.judgeMatching), sync.OnceValue(p.judgeFailing)
	return p
}

func (p *Pattern) has(flag string) bool { return strings.Contains(p.Flags, flag) }

// options leaves out the i flag: regexp2 takes tens of milliseconds to fold a wide class such as \S.
func (p *Pattern) options() regexp2.RegexOptions {
	options := regexp2.ECMAScript
	for flag, option := range map[string]regexp2.RegexOptions{"m": regexp2.Multiline, "s": regexp2.Singleline, "u": regexp2.Unicode} {
		if p.has(flag) {
			options |= option
		}
	}
	return options
}

func (p *Pattern) compile() *regexp2.Regexp {
	if len(p.Source) > maxPattern {
		return nil
	}
	options := p.options()
	if p.has("i") {
		options |= regexp2.IgnoreCase
	}
	compiled, _ := regexp2.Compile(p.Source, options) // nil when the syntax is not supported
	if compiled != nil {
		compiled.MatchTimeout = matchTimeout
	}
	return compiled
}

func (p *Pattern) parse() *syntax.RegexNode {
	if len(p.Source) > maxPattern {
		return nil
	}
	tree, err := syntax.Parse(p.Source, syntax.ParseOptions{RegexOptions: syntax.RegexOptions(p.options())})
	if err != nil {
		return nil
	}
	return tree.Root.Children[0] // the root captures the whole match
}

func (p *Pattern) compileLinear() *regexp.Regexp {
	if len(p.Source) > maxPattern {
		return nil
	}
	source := p.Source
	for _, flag := range []string{"i", "m", "s"} {
		if p.has(flag) {
			source = "(?" + flag + ")" + source
		}
	}
	compiled, _ := regexp.Compile(source) // nil for what Go's syntax lacks
	return compiled
}

// IsUsable reports whether the answers of Matches can be relied on.
func (p *Pattern) IsUsable() bool { return p.tree() != nil && !p.timedOut }

// Matches tries the pattern on a short text.
func (p *Pattern) Matches(text string) bool {
	if p.has("i") && p.Linear() != nil {
		return p.Linear().MatchString(text)
	}
	if !p.IsUsable() || p.compiled() == nil {
		return false
	}
	matches, err := p.compiled().MatchString(text)
	if err != nil {
		p.timedOut = true
	}
	return matches
}

func (p *Pattern) judgeFailing() Verdict {
	caught := Caught(p.Matches)
	if !p.IsUsable() {
		return Verdict{Undecided: Any}
	}
	return Verdict{Proved: caught}
}

func (p *Pattern) judgeMatching() (verdict Verdict) {
	if p.tree() == nil {
		return Verdict{Undecided: Any}
	}
	shortest, _ := p.search(p.tree(), "", false)
	for _, k := range kinds {
		hasSample := p.matchesSample(k, shortest)
		if hasSample && k.language == regexp.QuoteMeta(k.needs) { // it counts anywhere, so that settles it without a search
			continue
		}
		switch witness, outcome := p.search(p.tree(), k.language, false); {
		case outcome == absent, p.refusesAhead(k):
			verdict.Proved |= k.hazard
		case outcome == present && p.Matches(witness), hasSample:
		default:
			verdict.Undecided |= k.hazard
		}
	}
	return verdict
}

// matchesSample looks for a harmful match among a few texts. After a lookahead, the search's own witness may be none.
func (p *Pattern) matchesSample(k kind, harmless string) bool {
	return slices.ContainsFunc(k.samples, func(sample string) bool {
		return slices.ContainsFunc([]string{sample, sample + harmless, harmless + sample, sample + "\n" + harmless}, func(text string) bool {
			return k.isIn(text) && p.Matches(text)
		})
	})
}

// refusesAhead reports whether a hazard is caught by a lookahead at the start, as in /^(?!.*\.\.)/.
func (p *Pattern) refusesAhead(k kind) bool {
	sequence := p.tree().Children
	if p.tree().T != syntax.NtConcatenate || sequence[0].T != syntax.NtBeginning {
		return false
	}
	for _, node := range sequence[1:] {
		if node.T != syntax.NtNegLook && node.T != syntax.NtPosLook {
			break
		}
		isMissed := func(sample string) bool {
			_, outcome := p.search(node.Children[0], "^"+regexp.QuoteMeta(sample)+"$", true)
			return outcome != present
		}
		if node.T == syntax.NtNegLook && node.Options&syntax.RightToLeft == 0 && isRegular(node.Children[0]) && !slices.ContainsFunc(k.samples, isMissed) {
			return true
		}
	}
	return false
}

// PinsHost reports whether no host name that matches is one that anyone can register.
func (p *Pattern) PinsHost() bool {
	if p.tree() == nil {
		return false
	}
	_, outcome := p.search(p.tree(), `^([a-z0-9.-]*\.)?`+foreignHost+`$`, false)
	return outcome == absent
}

// Rewrite judges String.prototype.replace with this pattern, or with everywhere, split.
func (p *Pattern) Rewrite(replacement string, everywhere bool) Rewrite {
	count := 1
	if everywhere || p.has("g") {
		count = -1
	}
	key := replacing{replacement, count}
	if known, ok := p.rewrites[key]; ok {
		return known
	}
	rewrite := Rewritten(func(sample string) string {
		if !p.IsUsable() || p.compiled() == nil {
			return sample
		}
		result, err := p.compiled().Replace(sample, replacement, -1, count)
		if err != nil {
			p.timedOut = true
		}
		return result
	})
	if !p.IsUsable() {
		rewrite = Rewrite{Undecided: true}
	}
	p.rewrites[key] = rewrite
	return rewrite
}

// LacksAnchors reports whether a pattern is an allow-list that need match only a part of the text.
func (p *Pattern) LacksAnchors() bool {
	return p.Failing().Proved.Has(Letter) && !p.spelt(p.tree()).Has(Semicolon) && !p.Matching().Proved.Has(Semicolon)
}

// Root returns the absolute path with which a match must start, or "". When the pattern goes on, as
// /^\/srv\/notes(\/|$)/ does, the result ends in a separator unless a sibling of the root matches too.
func (p *Pattern) Root() string {
	tree := p.tree()
	if tree == nil || tree.T != syntax.NtConcatenate || tree.Children[0].T != syntax.NtBeginning || tree.Children[1].T != syntax.NtMulti {
		return ""
	}
	switch root := string(tree.Children[1].Str); {
	case root[0] != '/':
		return ""
	case strings.HasSuffix(root, "/") || p.Matches(root+"2"):
		return root
	default:
		return root + "/"
	}
}

// Extracts returns the hazards that a match can hold, and then each of its groups. The pattern may be nil.
func (p *Pattern) Extracts() []Set {
	if p == nil || p.tree() == nil {
		return []Set{Any}
	}
	if p.extracts == nil {
		p.extracts = []Set{p.spelt(p.tree())}
		visit(p.tree(), func(node *syntax.RegexNode) {
			if node.T == syntax.NtCapture {
				p.extracts = append(p.extracts, p.spelt(node))
			}
		})
	}
	return p.extracts
}

// groupStart matches the opening of a group that captures, and whatever else holds a parenthesis.
var groupStart = lazy.Regexp(`\\.|\[(?:\\.|[^\]\\])*\]|\(\?<([\w$]+)>|\(\?|\(`)

// GroupName returns the name of the group with a number, or "".
func (p *Pattern) GroupName(number int) string {
	for _, opening := range groupStart().FindAllStringSubmatch(p.Source, -1) {
		if opening[0] == "(" || opening[1] != "" {
			number--
			if number == 0 {
				return opening[1]
			}
		}
	}
	return ""
}

// spelt returns the hazards that can be written with the characters that some parts of a pattern take.
func (p *Pattern) spelt(parts ...*syntax.RegexNode) Set {
	return Spelt(func(r rune) (allowed bool) {
		for _, part := range parts {
			visit(part, func(node *syntax.RegexNode) { allowed = allowed || p.accepts(node, r) || slices.Contains(node.Str, r) })
		}
		return allowed
	})
}

func visit(node *syntax.RegexNode, each func(*syntax.RegexNode)) {
	each(node)
	for _, child := range node.Children {
		visit(child, each)
	}
}
