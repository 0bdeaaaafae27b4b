package lsp

import (
	"errors"
	"io/fs"
	"path/filepath"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/discover"
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/baseline"
)

// notInBaseline drops what the nearest baseline at or above a package's root accepts. One server
// may serve many projects, so a package without a baseline is no fault.
func (s *server) notInBaseline(root string, findings []finding.Finding) ([]finding.Finding, error) {
	if s.Baseline == "" || s.Options.NoConfig {
		return findings, nil
	}
	for dir := root; ; dir = filepath.Dir(dir) {
		path := s.Baseline
		if !filepath.IsAbs(path) {
			path = filepath.Join(dir, path)
		}
		switch accepted, err := baseline.Read(path); {
		case err == nil:
			return accepted.New(findings, discover.Renamer(root, filepath.Dir(path))), nil
		case !errors.Is(err, fs.ErrNotExist):
			return findings, err
		case dir == filepath.Dir(dir):
			return findings, nil
		}
	}
}
