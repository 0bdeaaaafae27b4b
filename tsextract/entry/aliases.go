package entry

import (
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundler"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/tsconfig"
)

// These let another module name the types in this package's signatures.
//
//nolint:revive // each is documented where it is declared
type (
	BundlerConfig = bundler.Config
	TSConfig      = tsconfig.Config
)
