package lint

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/excerpt"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// masked makes a finding fit to leave the lint: it gets its fingerprint and excerpt, and loses its credentials.
func masked(found finding.Finding, at source.Span, masker *secret.Masker) finding.Finding {
	found.Sealed = fingerprint(found.Rule, rule.Record{Span: at, Message: found.Message}, masker)

	showable := func(message string) string { return shortened(masker.Message(message)) }
	found.Excerpt, found.Message, found.Help = excerpt.Of(at, masker.Span), showable(found.Message), showable(found.Help)
	for i := range found.Related {
		found.Related[i].Message = showable(found.Related[i].Message)
	}
	// Masking an edit would write asterisks into the user's file, so such a fix is not offered.
	holdsSecret := func(text string) bool { return masker.Text(text) != text }
	found.Fixes = slices.DeleteFunc(found.Fixes, func(fix finding.Fix) bool {
		return holdsSecret(fix.Title) || slices.ContainsFunc(fix.Edits, func(edit finding.Edit) bool { return holdsSecret(edit.Text) })
	})
	return found
}

func fingerprint(id string, of rule.Record, masker *secret.Masker) string {
	found := finding.Finding{Rule: id, Excerpt: excerpt.Of(of.Span, masker.SpanStrictly), Message: shortened(secret.MaskStrictly(of.Message))}
	return found.Fingerprint()
}

func sharesOf(r *rule.Rule, stated []rule.Share, at source.Span, masker *secret.Masker) (shares []finding.Share) {
	for _, each := range stated {
		share := finding.Share{Fingerprint: fingerprint(r.ID, rule.Record{Span: at, Message: each.Message}, masker)}
		for _, record := range each.Formerly {
			share.Formerly = append(share.Formerly, finding.Entry{File: record.Span.File.Path, Fingerprint: fingerprint(r.ID, record, masker)})
		}
		shares = append(shares, share)
	}
	return shares
}

// maxMessage is in bytes. Only a value quoted from the package makes a message longer.
const maxMessage = 2000

// shortened drops the middle of a message that is too long.
func shortened(message string) string {
	if len(message) <= maxMessage {
		return message
	}
	return strings.ToValidUTF8(message[:maxMessage/4]+"…"+message[len(message)-maxMessage/4:], "")
}

// masker learns the package's credentials on its first call. It masks even if their analyzer broke.
func (l *run) masker() *secret.Masker {
	if credentials := resultOf(l, analyzers.Secrets); credentials != nil {
		return credentials.Masker()
	}
	return secret.NewMasker(nil)
}
