package report

import (
	"github.com/fatih/color"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// A palette paints text, or leaves it alone when false.
type palette bool

var severityColors = map[finding.Severity]color.Attribute{
	finding.Error: color.FgRed, finding.Warning: color.FgYellow, finding.Note: color.FgCyan,
}

func (p palette) paint(text string, attributes ...color.Attribute) string {
	if !p {
		return text
	}
	brush := color.New(attributes...)
	brush.EnableColor()
	return brush.Sprint(text)
}

func (p palette) strong(text string) string { return p.paint(text, color.Bold) }
func (p palette) faint(text string) string  { return p.paint(text, color.Faint) }
func (p palette) frame(text string) string  { return p.paint(text, color.FgBlue, color.Bold) }
func (p palette) good(text string) string   { return p.paint(text, color.FgGreen, color.Bold) }

func (p palette) severity(level finding.Severity, text string) string {
	return p.paint(text, severityColors[level], color.Bold)
}
