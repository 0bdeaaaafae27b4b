// Package report writes findings, inventories and rules for people and for other programs.
//
// Whatever came from a linted package goes through package plain on its way out.
package report

import (
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"io"
	"path"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/inventory"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/text/plain"
)

const toolName = "weavetab-lint"

// A Report is the outcome of one command. Its file names are relative to the working directory.
type Report struct {
	Findings []finding.Finding // sorted
	Packages []inventory.Package
	// Suppressed and Baselined count the findings that are left out.
	Suppressed, Baselined int
	// Unselected counts those that the command line's choice of rules and levels left out.
	Unselected int
	// Hidden counts all three together, by the path of the package.
	Hidden map[string]int
	// Failures says what kept the linter from finishing, so that findings may be missing.
	Failures []string

	// Strict says that warnings fail too.
	Strict bool
	// Policy is the reviewer's configuration, if there is one.
	Policy *config.Policy

	// ReadOnly holds the paths of the packages that --fix will not change, such as a tarball.
	ReadOnly map[string]bool

	Here    string // the working directory
	Version string // of the linter
	// InRepository renames a file from the root of its repository, where forges look for it.
	InRepository func(file string) string

	// hiddenGaps holds the paths of the packages that were not fully analysed, by findings that may be left out.
	hiddenGaps map[string]bool
}

// KeepOnly leaves some of the findings, and counts the rest as accepted by the baseline.
func (r *Report) KeepOnly(fresh []finding.Finding) { r.Baselined = r.narrow(fresh) }

// Select leaves some of the findings, and counts the rest as not asked for.
func (r *Report) Select(chosen []finding.Finding) { r.Unselected = r.narrow(chosen) }

func (r *Report) narrow(kept []finding.Finding) (dropped int) {
	if r.hiddenGaps == nil {
		r.hiddenGaps = map[string]bool{}
	}
	for i := range r.Findings {
		found := &r.Findings[i]
		r.Hidden[found.Package]++
		for _, path := range append([]string{found.Package}, found.AlsoIn...) {
			r.hiddenGaps[path] = r.hiddenGaps[path] || isGap(found)
		}
	}
	for i := range kept {
		r.Hidden[kept[i].Package]--
	}
	dropped, r.Findings = len(r.Findings)-len(kept), kept
	return dropped
}

// A Format writes the outcome of a command. Only on a terminal may colored be true.
type Format[T any] func(w io.Writer, outcome T, colored bool) error

// Formats are the values of --format.
var Formats = map[string]Format[*Report]{"text": Text, "short": Short, "json": JSON, "sarif": SARIF, "github": GitHub, "gitlab": GitLab, "html": HTML}

// A checkedPackage says how far a package's silence can be trusted.
type checkedPackage struct {
	Path     string `json:"path"`
	Name     string `json:"name"`
	Complete bool   `json:"complete"`
	Hidden   int    `json:"hidden"`
}

// JSON writes the findings for scripts.
func JSON(w io.Writer, r *Report, _ bool) error {
	packages := make([]checkedPackage, len(r.Packages))
	for i := range r.Packages {
		p := &r.Packages[i]
		packages[i] = checkedPackage{p.Path, p.Name, p.Complete, r.Hidden[p.Path]}
	}
	return WriteJSON(w, struct {
		Version  int               `json:"version"`
		Findings []finding.Finding `json:"findings"`
		Packages []checkedPackage  `json:"packages"`
	}{1, append([]finding.Finding{}, r.Findings...), packages})
}

// WriteJSON writes a value, indented and safe to print.
func WriteJSON(w io.Writer, value any) error {
	var encoded strings.Builder
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	_, err := io.WriteString(w, plain.JSON(encoded.String()))
	return err
}

// identities returns for each finding a name that no other has, and that lasts from one commit to
// the next.
func (r *Report) identities() []string {
	seen := map[string]int{}
	names := make([]string, len(r.Findings))
	for i := range r.Findings {
		name := r.InRepository(r.Findings[i].File) + ":" + r.Findings[i].Fingerprint()
		seen[name]++
		sum := sha256.Sum256([]byte(name + ":" + strconv.Itoa(seen[name])))
		names[i] = hex.EncodeToString(sum[:16])
	}
	return names
}

func (r *Report) onScreen(file string) string { return OnScreen(r.Here, file) }

// OnScreen names a file for a reader in the folder here: in full, if it lies further away than the next folder.
func OnScreen(here, file string) string {
	if isFar(file) {
		return path.Join(filepath.ToSlash(here), file)
	}
	return file
}

func isFar(file string) bool { return strings.HasPrefix(file+"/", "../../") }

func place(file string, line, column int) string {
	return plain.Text(file + ":" + strconv.Itoa(line) + ":" + strconv.Itoa(column))
}
