package tsextract

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
)

// These let another module name the types in this package's signatures.
//
//nolint:revive // each is documented where it is declared
type (
	Import   = model.Import
	Server   = model.Server
	Behavior = behavior.Analysis
	Files    = files.FS
	Schema   = schema.Node
)
