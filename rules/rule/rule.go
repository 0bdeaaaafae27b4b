// Package rule is how a rule is declared: its id, documentation, examples and check in one value,
// from which its analyzer, help, manual page and SARIF metadata all come.
package rule

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"
	"sync"

	"golang.org/x/tools/go/analysis"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// A Rule is one check and everything that is said about it.
type Rule struct {
	ID          string           // family/short-name
	Severity    finding.Severity // the usual one; a Problem may name another
	Platforms   model.Platform
	Summary     string // one line
	Explanation string // Markdown: what goes wrong, where, and what to do

	// Bad must make the rule fire, and Good, a near miss, must not. Both run as tests.
	Bad, Good Example
	// Options are those under which the examples run.
	Options analyzers.Options

	// Weakness is set on security rules.
	Weakness Weakness
	// Routed says that the related locations of a finding are, in order, a value's way to it.
	Routed bool
	// Explains lists the rules whose findings only repeat one of this rule, when they start inside it
	// and are no more severe.
	Explains []string
	// Last makes the rule run after the others, when it is known which suppressions they used.
	Last bool

	Needs []analyzers.Need
	Check func(*Pass)

	analyzer func() *analysis.Analyzer
}

// A Weakness classifies a security rule for code-scanning tools.
type Weakness struct {
	CWE   int
	Score float64 // GitHub's security-severity, 0.1 to 10
}

// An Example is the files, by name, that differ from a clean package of the rule's first platform.
// Text for a JSON file of that package is merged into it (RFC 7396) unless it is not strict JSON
// or repeats a key, and empty text deletes a file.
type Example map[string]string

// With returns the files of both examples.
func (e Example) With(other Example) Example {
	both := maps.Clone(e)
	maps.Copy(both, other)
	return both
}

var (
	declared   = map[string]*Rule{}
	identifier = strings.NewReplacer("/", "_", "-", "_")
)

// Declare adds a rule to the catalogue. It panics if the rule is incomplete or its id is taken.
func Declare(r Rule) *Rule {
	if err := r.validate(); err != nil {
		panic(fmt.Sprintf("rule %q: %v", r.ID, err))
	}
	r.analyzer = sync.OnceValue(r.newAnalyzer) // most processes run few of the rules, or none
	declared[r.ID] = &r
	return &r
}

func (r *Rule) newAnalyzer() *analysis.Analyzer {
	return &analysis.Analyzer{
		// analysis.Validate accepts only identifiers.
		Name:       identifier.Replace(r.ID),
		Doc:        r.Summary + "\n\n" + r.Explanation,
		Requires:   analyzers.Requires(r.Needs...),
		ResultType: reflect.TypeFor[[]Detail](),
		Run: func(pass *analysis.Pass) (any, error) {
			checked := &Pass{Pass: pass, rule: r}
			r.Check(checked)
			return checked.details, nil
		},
	}
}

func (r *Rule) validate() error {
	family, name, _ := strings.Cut(r.ID, "/")
	switch {
	case family == "" || name == "" || strings.Trim(family+name, "abcdefghijklmnopqrstuvwxyz0123456789-") != "":
		return errors.New("an id is family/short-name, in lower-case letters, digits and hyphens")
	case declared[r.ID] != nil:
		return errors.New("the id is taken")
	case !slices.Contains([]Severity{Error, Warning, Note}, r.Severity):
		return errors.New("the severity must be Error, Warning or Note")
	case r.Platforms == 0 || r.Summary == "" || r.Check == nil:
		return errors.New("it needs Platforms, Summary and Check")
	default:
		return nil
	}
}

// Declared returns the catalogue, sorted by id.
func Declared() []*Rule {
	return slices.SortedFunc(maps.Values(declared), func(a, b *Rule) int { return strings.Compare(a.ID, b.ID) })
}

// IDs returns the id of every rule, sorted.
func IDs() []string {
	var ids []string
	for _, r := range Declared() {
		ids = append(ids, r.ID)
	}
	return ids
}

// Needs lists the shared results that a check reads.
func Needs(needs ...analyzers.Need) []analyzers.Need { return needs }

// Analyzer returns the rule as an analyzer.
func (r *Rule) Analyzer() *analysis.Analyzer { return r.analyzer() }

// Family returns the part of the id before the slash.
func (r *Rule) Family() string {
	family, _, _ := strings.Cut(r.ID, "/")
	return family
}
