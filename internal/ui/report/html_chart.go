package report

import (
	"cmp"
	"fmt"
	"slices"
)

// A chart is the cost in context of the largest packages, or of the largest tools of a single one.
type chart struct {
	Bars []bar
	// Rest sums up what has no bar.
	Rest string
	// Limit is maxTokens, and LimitAt its place in percent of the width.
	Limit   int
	LimitAt string
}

type bar struct {
	Label, Anchor string
	Tokens        int
	IsOver        bool
	Segments      []segment
}

// A segment's Start and Width are in percent of the chart's width.
type segment struct {
	Label, Class, Start, Width string
	tokens                     int
}

const (
	maxBars     = 12
	maxSegments = 8 // tools of one package; the rest share a segment
)

func chartOf(packages []packageView, limit int) (c chart) {
	noun := "more package"
	for _, p := range packages {
		c.Bars = append(c.Bars, bar{Label: p.Name, Anchor: p.Anchor, Tokens: p.Tokens, IsOver: limit > 0 && p.Tokens > limit, Segments: segmentsOf(&p)})
	}
	if len(packages) == 1 {
		noun = "more tool"
		for _, part := range partsOf(&packages[0]) {
			c.Bars = append(c.Bars, bar{Label: part.Label, Tokens: part.tokens, Segments: []segment{part}})
		}
	}
	c.Bars = slices.DeleteFunc(c.Bars, func(b bar) bool { return b.Tokens == 0 })
	if len(c.Bars) == 0 {
		return c
	}
	slices.SortStableFunc(c.Bars, func(a, b bar) int { return cmp.Compare(b.Tokens, a.Tokens) })
	if len(c.Bars) > maxBars {
		rest := 0
		for _, b := range c.Bars[maxBars:] {
			rest += b.Tokens
		}
		c.Bars, c.Rest = c.Bars[:maxBars], fmt.Sprintf("and %s, with %s tokens together", plural(len(c.Bars)-maxBars, noun), grouped(rest))
	}
	scale := max(c.Bars[0].Tokens, limit)
	at := func(tokens int) string { return fmt.Sprintf("%.2f%%", percent(tokens, scale)) }
	c.Limit, c.LimitAt = limit, at(limit)
	for _, b := range c.Bars {
		start := 0
		for i := range b.Segments {
			b.Segments[i].Start, b.Segments[i].Width = at(start), at(b.Segments[i].tokens)
			b.Segments[i].Label += ": " + grouped(b.Segments[i].tokens) + " tokens"
			start += b.Segments[i].tokens
		}
	}
	return c
}

// partsOf returns a package's instructions, and then its tools from the largest.
func partsOf(p *packageView) (parts []segment) {
	for _, row := range p.Rows {
		if row.Tokens > 0 {
			parts = append(parts, segment{Label: row.Name, Class: "tool", tokens: row.Tokens})
		}
	}
	slices.SortStableFunc(parts, func(a, b segment) int { return cmp.Compare(b.tokens, a.tokens) })
	if p.instructionTokens > 0 {
		parts = slices.Insert(parts, 0, segment{Label: "instructions", Class: "instructions", tokens: p.instructionTokens})
	}
	return parts
}

func segmentsOf(p *packageView) []segment {
	parts := partsOf(p)
	if len(parts) <= maxSegments {
		return parts
	}
	rest := segment{Label: plural(len(parts)-maxSegments, "more tool"), Class: "tool others"}
	for _, part := range parts[maxSegments:] {
		rest.tokens += part.tokens
	}
	return append(parts[:maxSegments], rest)
}
