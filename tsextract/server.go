package tsextract

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/tsextract/load/entry"
	"github.com/weavetab-lint/weavetab-lint/tsextract/platform/mcp"
)

// These bound the entries that are tried; a library may export hundreds.
const (
	maxServerEntries = 4
	maxAppEntries    = 12
)

func (e *extractor) server() *model.Code {
	declared := entry.OfServer(e.PackageJSON, e.layout)
	code := e.firstServer(declared)
	namesItsCode := slices.ContainsFunc(declared, func(candidate entry.Entry) bool {
		_, found := e.layout.Find(candidate.Path)
		return candidate.Key == "bin" || candidate.Key != "" && found
	})
	if namesItsCode || isSettled(code) {
		return code
	}
	if scripts := entry.OfApp(e.Files); len(scripts) > 0 {
		return e.everyServer(scripts)
	}
	return code
}

// everyServer joins the servers of an app's scripts. One that another imports counts as a part of that.
func (e *extractor) everyServer(scripts []entry.Entry) *model.Code {
	all := &model.Code{}
	var found []*model.Code
	for i, script := range scripts {
		if i == maxAppEntries || e.budget.IsSpent() {
			all.Gaps = append(all.Gaps, model.Gap{Cause: model.Undetermined, Span: script.Span, Message: "the app has too many servers for this one to be checked"})
			break
		}
		if !slices.ContainsFunc(found, func(code *model.Code) bool { return slices.Contains(code.Sources, script.Span.File) }) {
			code := e.evaluate(script, mcp.Host(e.version, true))
			found = append(slices.DeleteFunc(found, func(part *model.Code) bool {
				return len(part.Sources) > 0 && len(code.Definitions) >= len(part.Definitions) && slices.Contains(code.Sources, part.Sources[0])
			}), code)
		}
	}
	for _, code := range found {
		for _, definition := range code.Definitions {
			definition.Scope += len(all.Servers)
		}
		for i := range code.Servers {
			code.Servers[i].Scope += len(all.Servers)
		}
		all.Merge(code)
	}
	return all
}

// firstServer evaluates one entry after another, until one of them starts a server that defines something.
func (e *extractor) firstServer(declared []entry.Entry) *model.Code {
	var first *model.Code
	for _, candidate := range declared[:min(len(declared), maxServerEntries)] {
		host := mcp.Host(e.version, candidate.Key != "bin")
		code := e.evaluate(candidate, host)
		if e.needsBuild(code, candidate) {
			built := *e
			built.Built = true
			if other := built.evaluate(candidate, host); other.Complete() && len(other.Definitions) >= len(code.Definitions) {
				code = other
			}
		}
		if isSettled(code) {
			return code
		}
		if first == nil || len(first.Sources) == 0 && len(code.Sources) > 0 {
			first = code
		}
		if e.budget.IsSpent() {
			break
		}
	}
	return first
}

// isSettled reports whether there is no point in trying another entry.
func isSettled(code *model.Code) bool {
	return len(code.Definitions) > 0 || len(code.Servers) > 0 && code.Complete() || isBroken(code)
}

// needsBuild reports whether source failed for want of what only its build supplies, such as a constant
// that the bundler defines or a generated file, while the build is there to be read instead.
func (e *extractor) needsBuild(code *model.Code, declared entry.Entry) bool {
	usedSource := len(code.Sources) > 0 && code.Sources[0].Path != declared.Path
	return usedSource && !e.budget.IsSpent() && !isBroken(code) && e.Files.IsFile(declared.Path) && slices.ContainsFunc(code.Gaps, func(gap model.Gap) bool {
		return len(code.Definitions) == 0 || strings.Contains(gap.Message, "ReferenceError")
	})
}

// isBroken reports a fault of the code itself, which no other entry makes up for.
func isBroken(code *model.Code) bool {
	return slices.ContainsFunc(code.Gaps, func(gap model.Gap) bool {
		return gap.Cause != model.Undetermined && gap.Cause != model.NoEntry
	})
}
