package lsp

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unicode"

	"go.lsp.dev/protocol"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// maxSchemaLines is the most of a schema that a hover shows.
const maxSchemaLines = 120

// hover explains the manifest key or the tool under the cursor. It returns nil for anything else.
func (s *server) hover(ctx context.Context, params *protocol.HoverParams) *protocol.Hover {
	path, _ := pathOf(params.TextDocument.URI)
	open := s.documents[path]
	if open == nil {
		return nil
	}
	file := &source.File{Path: path, Text: open.text}
	offset := file.Offset(source.Position{Line: int(params.Position.Line) + 1, Column: int(params.Position.Character) + 1})
	text := s.client.TextDocument
	c := &card{isMarkdown: text != nil && text.Hover != nil && slices.Contains(text.Hover.ContentFormat, protocol.MarkupKindMarkdown)}
	if key, meaning := manifestKeyAt(file, offset); meaning != "" {
		c.field(key, meaning)
		return c.hover()
	}

	var reviews []func() inventory.Package
	for _, p := range s.sortedProjects() {
		if p.reads(path) && (p.root != "" || p.running) {
			reviews = append(reviews, s.reviewOf(p))
		}
	}
	s.meanwhile(ctx, func() {
		for _, review := range reviews {
			if tool := toolAt(review().Tools, file, offset); tool != nil {
				c.tool(tool)
				return
			}
		}
	})
	return c.hover()
}

// reviewOf returns a project's inventory, with absolute file names. Lints do not take it, since few are followed by a hover.
func (s *server) reviewOf(p *project) func() inventory.Package {
	if p.review == nil {
		request := s.request(cmp.Or(p.root, p.target[0]))
		request.Task, request.WantsFootprint = worker.Review, false
		p.review = sync.OnceValue(func() inventory.Package {
			result, _ := s.Lint(s.ctx, request) // the lint tells of a failure
			result.Inventory.Rebase(filepath.ToSlash(request.Path))
			return result.Inventory
		})
	}
	return p.review
}

// toolAt returns the tool whose definition starts under the cursor, or else the one that a string or a Markdown file names there.
func toolAt(tools []inventory.Item, file *source.File, offset int) *inventory.Item {
	isPartOfName := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune("_-.", r) }
	before, after := strings.TrimRightFunc(file.Text[:offset], isPartOfName), strings.TrimLeftFunc(file.Text[offset:], isPartOfName)
	word := strings.TrimRight(file.Text[len(before):len(file.Text)-len(after)], ".")
	mayName := filepath.Ext(file.Path) == ".md" || before != "" && strings.ContainsAny(before[len(before)-1:], "\"'`")
	var named, defined *inventory.Item
	for i := range tools {
		tool := &tools[i]
		isHere := false
		if filepath.FromSlash(tool.File) == file.Path {
			start := file.Offset(source.Position{Line: tool.Line, Column: tool.Column})
			isHere = start <= offset && !strings.ContainsAny(file.Text[start:offset], " \t\n,")
		}
		isNamed := mayName && tool.Name == word
		switch {
		case isHere && isNamed:
			return tool
		case isHere:
			defined = cmp.Or(defined, tool)
		case isNamed:
			named = cmp.Or(named, tool)
		}
	}
	return cmp.Or(named, defined)
}

// A card is the text of a hover. All that is written to it is shown as text, never as markup.
type card struct {
	isMarkdown bool
	paragraphs []string
}

func (c *card) hover() *protocol.Hover {
	if len(c.paragraphs) == 0 {
		return nil
	}
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(c.paragraphs, "\n\n")}
	if c.isMarkdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return &protocol.Hover{Contents: content}
}

// field always has a label, so that no text starts a line, where it could begin a list or a block.
func (c *card) field(label, text string) {
	text = strings.Join(strings.Fields(text), " ")
	if c.isMarkdown {
		c.paragraphs = append(c.paragraphs, "**"+plain.Markdown(label)+"**: "+plain.Markdown(text))
	} else {
		c.paragraphs = append(c.paragraphs, plain.Text(label+": "+text))
	}
}

func (c *card) tool(tool *inventory.Item) {
	size := fmt.Sprintf("about %d tokens in every conversation", tool.EstimatedTokens)
	if tool.Conditional {
		size += "; served only under some condition"
	}
	c.field("Tool "+tool.Name, size)
	if tool.Description != "" {
		c.field("Description", tool.Description)
	}
	if tool.DescriptionUnknown || tool.SchemaUnknown {
		c.field("Incomplete", "part of the description or the schema could not be determined")
	}
	c.reach(tool.Review)
	c.schema("Input", tool.InputSchema)
	c.schema("Output", tool.OutputSchema)
}

func (c *card) reach(reached *inventory.Reach) {
	if reached == nil {
		c.field("Reach", "unknown")
		return
	}
	var parts []string
	for _, list := range reached.Lists() {
		targets := slices.Clone(*list.Targets)
		if reached.MayLack(list.Kind) && !slices.Contains(targets, reach.Any) {
			targets = append(targets, "unknown")
		}
		if len(targets) > 0 {
			parts = append(parts, string(list.Kind)+" "+strings.Join(targets, ", "))
		}
	}
	c.field("Reach", cmp.Or(strings.Join(parts, "; "), "no host, file, program or environment variable"))
}

// schema needs no longer fence: no line of indented JSON starts with a backtick.
func (c *card) schema(label string, schema json.RawMessage) {
	var indented bytes.Buffer
	if json.Indent(&indented, schema, "", "  ") != nil {
		return
	}
	lines := strings.Split(plain.JSON(indented.String()), "\n")
	if more := len(lines) - maxSchemaLines; more > 0 {
		lines = append(lines[:maxSchemaLines], fmt.Sprintf("… and %d more lines", more))
	}
	if c.isMarkdown {
		lines = slices.Concat([]string{"```json"}, lines, []string{"```"})
	}
	c.field(label, "the schema that a client gets")
	c.paragraphs = append(c.paragraphs, strings.Join(lines, "\n"))
}
