// Package finding is what a lint reports, as plain data that can leave the worker process.
package finding

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A Severity says how much a finding matters.
type Severity string

// The severities, from the most severe.
const (
	Error   Severity = "error"   // the newest admitted host refuses it, or it is plainly unsafe
	Warning Severity = "warning" // it breaks on some host or client, or silently misbehaves
	Note    Severity = "note"    // advice and heuristics
)

// A Location is a range in a file. Lines and columns start at 1, columns count UTF-16 units,
// and EndColumn is exclusive.
type Location struct {
	File      string `json:"file"` // with forward slashes, from the package root until Rebase
	Line      int    `json:"line"`
	Column    int    `json:"column"`
	EndLine   int    `json:"endLine"`
	EndColumn int    `json:"endColumn"`
}

// A Finding is one fault, with its consequence and its remedy.
type Finding struct {
	Rule     string   `json:"rule"`
	Severity Severity `json:"severity"`
	Message  string   `json:"message"`
	Location
	Help    string    `json:"help,omitempty"`
	Related []Related `json:"related,omitempty"`
	Fixes   []Fix     `json:"fixes,omitempty"`

	Excerpt Excerpt `json:"-"`
	// Package is the path of the package whose lint found it, once results are merged.
	Package string `json:"-"`
	// AlsoIn are other packages that have it, in a file that they share.
	AlsoIn []string `json:"-"`
	// Sealed is the fingerprint, fixed so that how much is masked for display has no effect on a baseline.
	Sealed string `json:"-"`
	// Shares, if there are any, are what a baseline holds in place of the fingerprint.
	Shares []Share `json:"-"`
	// LineHash is how GitHub code scanning recognises the finding's line from one commit to the next.
	LineHash string `json:"-"`
	// StandsForOthers says that it takes the place of findings which are not listed. No baseline accepts
	// it, since a new one among those would pass unseen.
	StandsForOthers bool `json:"-"`
	// SaysUnchecked marks one that says why code, a JSON file or the configuration could not be used. As an
	// error it outlasts any choice of rules, since those that were chosen have not seen that part either.
	SaysUnchecked bool `json:"-"`
}

// An Excerpt is the line on which a location starts, or part of a long one, with credentials masked.
type Excerpt struct {
	Before, Marked, After string
	CutBefore, CutAfter   bool // the line goes on
}

// Related is another place that explains a finding.
type Related struct {
	Location
	Message string  `json:"message"`
	Excerpt Excerpt `json:"-"`
	// Explains is the rule, if any, whose finding at this place is left out as a repeat.
	Explains string `json:"-"`
	// IsAside says that it is no step of the finding's route.
	IsAside bool `json:"-"`
	// IsSubject says that the finding is about the definition at this place.
	IsSubject bool `json:"-"`
	// IsCause says that the remedy is a change here, and not where the finding stands.
	IsCause bool `json:"-"`
}

// Family returns the part of its rule's id before the slash.
func (f *Finding) Family() string {
	family, _, _ := strings.Cut(f.Rule, "/")
	return family
}

// Cause returns the place to change, or nil if that is where the finding stands.
func (f *Finding) Cause() *Related {
	if i := slices.IndexFunc(f.Related, func(related Related) bool { return related.IsCause }); i >= 0 {
		return &f.Related[i]
	}
	return nil
}

// A Fix is a set of edits that removes a finding.
type Fix struct {
	Title string `json:"title"`
	Safe  bool   `json:"safe"` // may be applied without asking
	Edits []Edit `json:"edits"`

	Kind FixKind `json:"-"`
}

// A FixKind says which fixes a fix may be applied with, before the package is linted again.
type FixKind uint8

// The kinds.
const (
	// Restructure adds or removes something. It goes only with fixes of its own rule, since two rules
	// could each add the same key in a different place.
	Restructure FixKind = iota
	// Overwrite puts one value in place of another, and goes with any other that does.
	Overwrite
	// Respell corrects how something is written. It goes first, since other findings may follow from the typo.
	Respell
)

// An Edit replaces a range.
type Edit struct {
	Location
	Text string `json:"text"`

	// Offset and EndOffset are in bytes of the text that has this Digest. Unlike a Location, they can
	// address a byte order mark, and tell when the file has changed.
	Offset    int           `json:"-"`
	EndOffset int           `json:"-"`
	Digest    source.Digest `json:"-"`
}

// Locate converts a span.
func Locate(span source.Span) Location {
	start, end := span.File.Position(span.Start), span.File.Position(span.End)
	return Location{File: span.File.Path, Line: start.Line, Column: start.Column, EndLine: end.Line, EndColumn: end.Column}
}

// NewEdit converts an edit.
func NewEdit(span source.Span, text string) Edit {
	return Edit{Location: Locate(span), Text: text, Offset: span.Start, EndOffset: span.End, Digest: span.File.Digest()}
}

// Rebase prefixes every file name with the folder of the package.
func (f *Finding) Rebase(folder string) {
	f.File = path.Join(folder, f.File)
	for i := range f.Related {
		f.Related[i].File = path.Join(folder, f.Related[i].File)
	}
	for _, share := range f.Shares {
		for i := range share.Formerly {
			share.Formerly[i].File = path.Join(folder, share.Formerly[i].File)
		}
	}
	for _, fix := range f.Fixes {
		for i := range fix.Edits {
			fix.Edits[i].File = path.Join(folder, fix.Edits[i].File)
		}
	}
}

// Sort orders findings by file, line, column and rule, and drops repeats: a helper that defines ten
// tools has its one fault once.
func Sort(findings []Finding) []Finding {
	compare := func(a, b Finding) int {
		return cmp.Or(cmp.Compare(a.File, b.File), cmp.Compare(a.Line, b.Line), cmp.Compare(a.Column, b.Column),
			cmp.Compare(a.Rule, b.Rule), cmp.Compare(a.Message, b.Message))
	}
	slices.SortStableFunc(findings, compare)
	kept := findings[:0]
	for _, found := range findings {
		if len(kept) == 0 || compare(kept[len(kept)-1], found) != 0 {
			kept = append(kept, found)
		} else if first := &kept[len(kept)-1]; found.Package != first.Package {
			first.AlsoIn = append(first.AlsoIn, found.Package)
		}
	}
	return kept
}
