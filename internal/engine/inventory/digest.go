package inventory

import (
	"crypto/sha256"
	"encoding/hex"
	"fmt"
	"io"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers/reach"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// unfollowedFiles returns the sources in which a change could go unseen: those that have a call which
// cannot be followed, or all when it is not known where the unread code lies.
func unfollowedFiles(sources []*source.File, unseen []*reach.Unseen, isComplete bool) []*source.File {
	holders := map[*source.File]bool{}
	for _, spot := range unseen {
		if spot.Cause == reach.InOwnCode {
			holders[spot.Site.Span().File] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(sources), func(file *source.File) bool {
		// Many import package.json for its version, which every release changes.
		return path.Base(file.Path) == "package.json" || isComplete && !holders[nil] && !holders[file]
	})
}

// digest is the same for files that differ only in line endings or a byte order mark, and for scripts
// that differ only in comments and indentation. It is "" for no files.
func digest(files []*source.File) string {
	if len(files) == 0 {
		return ""
	}
	sum := sha256.New()
	for _, file := range files {
		if slices.Contains([]string{".js", ".mjs", ".cjs", ".ts", ".mts", ".cts"}, path.Ext(file.Path)) {
			writeTokens(sum, file)
		} else {
			writePart(sum, strings.TrimPrefix(file.Text, source.BOM))
		}
	}
	return "sha256-" + hex.EncodeToString(sum.Sum(nil))
}

func writeTokens(w io.Writer, file *source.File) {
	end := -1
	for token := range js.Of(file).Tokens() {
		span := token.Span()
		if end >= 0 && strings.Contains(file.Text[end:span.Start], "\n") { // which may end a statement
			writePart(w, "\n")
		}
		writePart(w, span.Text())
		end = span.End
	}
}

func writePart(w io.Writer, text string) {
	text = strings.ReplaceAll(text, "\r\n", "\n")
	fmt.Fprintf(w, "%d:%s", len(text), text)
}
