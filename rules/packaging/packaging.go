package packaging

import (
	"cmp"
	"fmt"
	"path"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// published are the platforms whose packages go to npm.
const published = model.Weavetab | model.MCP | model.WebMCP

var publishing = analyzers.Options{Publish: true}

// built is an example's entry, with some lines before it.
func built(lines ...string) string {
	return strings.Join(append(lines, `export default { name: "weavetab-plugin-notes", onLoad() {} };`), "\n") + "\n"
}

// fatalIf grades a fault by whether it stops the installed package from starting.
func fatalIf(stopsStart bool) rule.Severity {
	if stopsStart {
		return rule.Error
	}
	return rule.Warning
}

func leftToBuild(at source.Span, name, script string) rule.Problem {
	return rule.Problem{
		Span:     at,
		Severity: rule.Note,
		Message:  fmt.Sprintf("%q is left for the %q script to build, so what will be packed could not be checked in full", name, script),
		Help:     "build first, or lint the tarball from `npm pack`",
	}
}

// leftOut words the verdict on a file that is not packed. It is an error only under every npm.
func leftOut(name string, verdict pack.Verdict, severity rule.Severity, consequence string) rule.Problem {
	if verdict.OnlyBy != "" {
		severity = rule.Warning
	}
	return rule.Problem{
		Severity: severity,
		Message:  fmt.Sprintf("%s will not pack %q, so %s", cmp.Or(verdict.OnlyBy, "npm"), name, consequence),
		Help:     howToPack(name, verdict.Cause),
	}
}

// howToPack returns the remedy for a file that cause leaves out.
func howToPack(name string, cause source.Span) string {
	switch {
	case !cause.IsValid():
		return "make it a regular file inside the package: npm never packs links, node_modules or anything above the package"
	case cause.Text() == `"files"`:
		top, _, _ := strings.Cut(name, "/")
		return fmt.Sprintf(`add %q to "files" in package.json`, top)
	case path.Base(cause.File.Path) == ".gitignore":
		return fmt.Sprintf("npm follows %s unless an .npmignore lies beside it, or it is the root's and package.json has \"files\"; add one of those", cause.File.Path)
	default:
		return fmt.Sprintf("remove or narrow %q in %s", strings.Trim(cause.Text(), `" `), cause.File.Path)
	}
}
