package analyzers

import (
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/installed"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/client"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mcp/protocol"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/mount"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/capability"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/grant"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/internal/schema"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/config"
	"github.com/weavetab-lint/weavetab-lint/internal/settings/suppress"
	"github.com/weavetab-lint/weavetab-lint/internal/text/js"
	"github.com/weavetab-lint/weavetab-lint/internal/text/secret"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// These let another module name the types in this package's signatures.
//
//nolint:revive // each is documented where it is declared
type (
	Binding           = model.Binding
	Call              = model.Call
	Use               = model.Use
	Repair            = behavior.Repair
	Site              = behavior.Site
	InstalledSet      = installed.Set
	InstalledSummary  = installed.Summary
	ClientConfig      = client.Config
	ProtocolViolation = protocol.Violation
	MountResult       = mount.Result
	NodeFailure       = node.Failure
	NodeFormat        = node.Format
	NPMDependency     = npm.Dependency
	PackBuild         = pack.Build
	PackList          = pack.List
	PackNeed          = pack.Need
	PackSecret        = pack.Secret
	PackVerdict       = pack.Verdict
	WorkspacePin      = workspace.Pin
	WorkspaceTool     = workspace.Tool
	WeaveWorkspace    = workspace.Workspace
	CapabilityClaim   = capability.Claim
	CapabilityLack    = capability.Lack
	CapabilityUsage   = capability.Usage
	GrantNeed         = grant.Need
	GrantSet          = grant.Set
	Host              = host.Host
	HostSet           = host.Set
	SchemaPart        = schema.Part
	SchemaServed      = schema.Served
	Config            = config.Config
	Policy            = config.Policy
	SuppressSet       = suppress.Set
	Export            = js.Export
	FileTokens        = js.File
	WrittenImport     = js.Import
	Masker            = secret.Masker
	SecretMatch       = secret.Match
	Positions         = source.Set
)
