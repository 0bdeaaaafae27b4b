package rules

import (
	// Importing a family declares its rules.
	_ "github.com/weavetab-lint/weavetab-lint/rules/budget"
	_ "github.com/weavetab-lint/weavetab-lint/rules/drift"
	_ "github.com/weavetab-lint/weavetab-lint/rules/extract"
	_ "github.com/weavetab-lint/weavetab-lint/rules/manifest"
	_ "github.com/weavetab-lint/weavetab-lint/rules/name"
	_ "github.com/weavetab-lint/weavetab-lint/rules/packaging"
	_ "github.com/weavetab-lint/weavetab-lint/rules/path"
	_ "github.com/weavetab-lint/weavetab-lint/rules/permission"
	_ "github.com/weavetab-lint/weavetab-lint/rules/policy"
	_ "github.com/weavetab-lint/weavetab-lint/rules/runtime"
	_ "github.com/weavetab-lint/weavetab-lint/rules/schema"
	_ "github.com/weavetab-lint/weavetab-lint/rules/security"
	_ "github.com/weavetab-lint/weavetab-lint/rules/version"
	_ "github.com/weavetab-lint/weavetab-lint/rules/weave"
	_ "github.com/weavetab-lint/weavetab-lint/rules/webmcp"
)
