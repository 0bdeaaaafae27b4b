package rule

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model/finding"
)

// These let another module name the types in this package's signatures.
//
//nolint:revive // each is documented where it is declared
type (
	FixKind = finding.FixKind
)
