// Package suppress reads and writes the comments that hide the findings on one line of code:
//
//	// weavetab-lint-ignore family/rule, family/other -- the reason
package suppress

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Marker is the first word of such a comment.
const Marker = "weavetab-lint-ignore"

const reasonMark = "--"

// A Comment is one suppression.
type Comment struct {
	Span   source.Span // from the marker to the end of the reason
	Rules  []Rule
	Reason string // without one, the comment hides nothing
	// Misspelt is the first word if that only begins with Marker. The comment then has no Rules.
	Misspelt source.Span

	line     int  // the one that it applies to
	isInText bool // it may be only an example, and so is never found fault with
}

// A Rule is one id in a comment.
type Rule struct {
	Span source.Span
	Used bool // it has hidden a finding
}

// A Set is the comments of some files.
type Set struct {
	Comments []*Comment
	byLine   map[fileLine][]*Comment
}

type fileLine struct {
	file *source.File
	line int
}

// In finds the comments in files.
func In(files []*source.File) *Set {
	set := &Set{byLine: map[fileLine][]*Comment{}}
	for _, file := range files {
		for _, comment := range scan(file) {
			at := fileLine{file, comment.line}
			set.byLine[at] = append(set.byLine[at], comment)
			if !comment.isInText {
				set.Comments = append(set.Comments, comment)
			}
		}
	}
	return set
}

// At returns the comment that hides a rule's findings at a span, or nil.
func (s *Set) At(rule string, at source.Span) *Comment {
	for _, comment := range s.byLine[fileLine{at.File, at.File.LineAt(at.Start)}] {
		if comment.index(rule) >= 0 && comment.Reason != "" {
			return comment
		}
	}
	return nil
}

func (c *Comment) index(rule string) int {
	return slices.IndexFunc(c.Rules, func(named Rule) bool { return named.Span.Text() == rule })
}

// Hides reports whether a comment hides a rule's finding at a span, and marks that comment as used.
func (s *Set) Hides(rule string, at source.Span) bool {
	comment := s.At(rule, at)
	if comment != nil {
		comment.Rules[comment.index(rule)].Used = true
	}
	return comment != nil
}
