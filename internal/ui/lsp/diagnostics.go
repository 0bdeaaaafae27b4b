package lsp

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"

	"go.lsp.dev/protocol"
	"go.lsp.dev/uri"

	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
	"github.com/weavetab-lint/weavetab-lint/internal/ui/report"
	"github.com/weavetab-lint/weavetab-lint/rules"
)

// A publication is what the editor was last told about a file.
type publication = protocol.PublishDiagnosticsParams

var severities = map[finding.Severity]protocol.DiagnosticSeverity{
	finding.Error:   protocol.DiagnosticSeverityError,
	finding.Warning: protocol.DiagnosticSeverityWarning,
	finding.Note:    protocol.DiagnosticSeverityInformation,
}

// A verdict is a finding, and the project from whose root it names its files.
type verdict struct {
	finding.Finding
	project *project
}

// verdictsOn gathers the findings in a file. Of several packages that find the same fault in it, the
// first speaks for all, as on the command line.
func (s *server) verdictsOn(path string) []verdict {
	type fault struct {
		at            finding.Location
		severity      finding.Severity
		rule, message string
	}
	var verdicts []verdict
	reporters := map[fault]*project{}
	for _, p := range s.sortedProjects() {
		if p.isCovered {
			continue
		}
		for _, found := range p.findings[path] {
			key := fault{at: found.Location, severity: found.Severity, rule: found.Rule}
			key.at.File = path
			if found.Family() == "extract" { // each package has a gap of its own
				key.message = found.Message
			}
			reporters[key] = cmp.Or(reporters[key], p)
			if reporters[key] == p {
				verdicts = append(verdicts, verdict{found, p})
			}
		}
	}
	return verdicts
}

func (s *server) sortedProjects() []*project {
	return slices.SortedFunc(maps.Values(s.projects), func(a, b *project) int { return strings.Compare(a.target[0], b.target[0]) })
}

// publish tells the editor what is now found in a file, unless it knows.
func (s *server) publish(path string) {
	next := publication{URI: s.uriOf(path), Diagnostics: []protocol.Diagnostic{}}
	open := s.documents[path]
	if open != nil {
		next.Version.Set(open.version)
	}
	for _, v := range s.verdictsOn(path) {
		next.Diagnostics = append(next.Diagnostics, s.diagnostic(v))
	}
	last, known := s.published[path]
	if known && last.URI != next.URI {
		s.send(protocol.MethodTextDocumentPublishDiagnostics, &publication{URI: last.URI, Diagnostics: []protocol.Diagnostic{}})
	}
	if !reflect.DeepEqual(last, next) {
		s.send(protocol.MethodTextDocumentPublishDiagnostics, &next)
	}
	s.published[path] = next
	if len(next.Diagnostics) == 0 {
		delete(s.published, path)
	}
}

func (s *server) diagnostic(v verdict) protocol.Diagnostic {
	message := plain.Visible(v.Message)
	if v.Help != "" {
		message += "\nhelp: " + plain.Visible(v.Help)
	}
	diagnostic := protocol.Diagnostic{
		Range:           rangeOf(v.Location),
		Severity:        severities[v.Severity],
		Code:            protocol.String(v.Rule),
		CodeDescription: protocol.CodeDescription{Href: s.helpPage(v.Rule)},
		Source:          protocol.NewOptional(name),
		Message:         protocol.String(message),
	}
	for _, related := range v.Related {
		diagnostic.RelatedInformation = append(diagnostic.RelatedInformation, protocol.DiagnosticRelatedInformation{
			Location: protocol.Location{URI: s.uriOf(v.project.pathOf(related.File)), Range: rangeOf(related.Location)},
			Message:  plain.Visible(related.Message),
		})
	}
	return diagnostic
}

// rangeOf only shifts the origin: a finding's columns already count UTF-16 units.
func rangeOf(at finding.Location) protocol.Range {
	return protocol.Range{
		Start: protocol.Position{Line: uint32(at.Line - 1), Character: uint32(at.Column - 1)},
		End:   protocol.Position{Line: uint32(at.EndLine - 1), Character: uint32(at.EndColumn - 1)},
	}
}

// helpPage writes a rule's page on first use, so that the link works offline and matches this
// version. It returns "" when there can be no page.
func (s *server) helpPage(id string) uri.URI {
	page, tried := s.helpPages[id]
	if r := rules.Find(id); !tried && r != nil && s.HelpDir != "" {
		path := filepath.Join(s.HelpDir, filepath.FromSlash(id)+".md")
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if err == nil {
			err = os.WriteFile(path, []byte(report.RuleMarkdown(r)), 0o644)
		}
		if err != nil {
			s.log("cannot write the help for " + id + ": " + err.Error())
		} else {
			page = uri.File(path)
		}
		s.helpPages[id] = page
	}
	return page
}
