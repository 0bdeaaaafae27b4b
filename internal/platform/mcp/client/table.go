package client

const (
	claude     = "the Claude API"
	claudeCode = "Claude Code"
	openAI     = "the OpenAI API"
	gemini     = "the Gemini API"
	vsCode     = "VS Code"
	sdkClients = "clients built on the TypeScript SDK"

	claudeStrict = "Claude's strict mode"
	openAIStrict = "OpenAI's strict mode"
	geminiSubset = `Gemini's "parameters" field`
)

const (
	claudeCodeDocs   = "https://code.claude.com/docs/en/mcp"
	claudeStrictDocs = "https://platform.claude.com/docs/en/build-with-claude/structured-outputs"
	openAITypes      = "https://github.com/openai/openai-node/blob/master/src/resources/shared.ts"
	openAIStrictDocs = "https://developers.openai.com/api/docs/guides/structured-outputs"
	geminiTypes      = "https://github.com/googleapis/go-genai/blob/main/types.go"
	vsCodeNormalizer = "https://github.com/microsoft/vscode-copilot-chat/blob/main/src/extension/tools/common/toolSchemaNormalizer.ts"
)

// compiled dates the rows whose source gives no date of its own.
const compiled = "2027-01"

var table = Limits{
	{Client: claude, Aspect: NameAlphabet, Punctuation: "_-", Source: "https://platform.claude.com/docs/en/agents-and-tools/tool-use/define-tools", AsOf: compiled},
	{Client: openAI, Aspect: NameAlphabet, Punctuation: "_-", Source: openAITypes, AsOf: "2026-08"},
	{Client: gemini, Aspect: NameStart, Source: geminiTypes, AsOf: compiled},
	{Client: "Claude Desktop", Aspect: NameLength, Max: 64, Source: "https://github.com/l22-io/orchard-mcp/issues/14", AsOf: "2026-06"},
	{Client: openAI, Aspect: NameLength, Max: 64, Source: openAITypes, AsOf: "2026-08"},
	{Client: "Cursor", Aspect: PrefixedLength, Max: 59, Source: "https://github.com/ComposioHQ/composio/issues/2788", AsOf: "2026"},
	{Client: claudeCode, Aspect: PrefixedLength, Max: 128 - len("mcp____"), Source: claudeCodeDocs, AsOf: compiled},

	{Client: "Windsurf", Aspect: ToolCount, Max: 100, Source: "https://docs.devin.ai/desktop/cascade/mcp", AsOf: compiled},
	{Client: vsCode, Aspect: ToolCount, Max: 128, Source: "https://github.com/microsoft/vscode-copilot-chat/blob/main/src/platform/configuration/common/configurationService.ts", AsOf: compiled},
	{Client: openAI, Aspect: ToolCount, Max: 128, Source: "https://github.com/musistudio/claude-code-router/issues/686", AsOf: "2025"},
	{Client: gemini, Aspect: ToolCount, Max: 512, Source: geminiTypes, AsOf: compiled},

	{Client: "Claude Code 2.1.84 to 2.1.295", Aspect: DescriptionSize, Max: 2048, Source: "https://github.com/anthropics/claude-code/issues/41593", AsOf: "2026"},
	{Client: "Claude Code with tools loaded up front", Aspect: DescriptionSize, Max: 4096, Source: claudeCodeDocs, AsOf: compiled},
	{Client: claudeCode, Aspect: DescriptionSize, Max: 16384, Source: claudeCodeDocs, AsOf: compiled},
	{Client: claudeCode, Aspect: InstructionsSize, Max: 4096, Source: claudeCodeDocs, AsOf: compiled},

	{Client: claude, Aspect: RootKeyword, Words: "anyOf oneOf allOf", Source: claudeCodeDocs, AsOf: compiled},
	{Client: openAI, Aspect: RootKeyword, Words: "anyOf oneOf allOf enum not", Source: "https://github.com/langchain-ai/langchainjs/issues/9804", AsOf: compiled},
	{Client: openAI, Aspect: RootProperties, Source: "https://github.com/openai/openai-agents-python/pull/454", AsOf: compiled},
	{Client: sdkClients, Aspect: RootType, Source: "https://github.com/opentokenz/mcpx/issues/28", AsOf: compiled},
	{Client: vsCode, Aspect: ArrayItems, Source: vsCodeNormalizer, AsOf: "2026-03"},
	{Client: openAI, Aspect: ArrayItems, Source: "https://github.com/spacelift-io/spacectl/issues/402", AsOf: compiled},
	{Client: claude, Aspect: TupleItems, Source: "https://github.com/hyperdxio/hyperdx/pull/2925", AsOf: compiled},
	{Client: claude, Aspect: ParameterName, Punctuation: "_.-", Max: 64, Source: claudeCodeDocs, AsOf: compiled},
	{Client: "clients built on version 1 of the TypeScript SDK", Aspect: BooleanProperty, Source: "https://github.com/modelcontextprotocol/inspector/issues/1005", AsOf: compiled},
	{Client: sdkClients, Aspect: DanglingRef, Source: "https://github.com/XiaomiMiMo/MiMo-Code/pull/1733", AsOf: compiled},
	{Client: claude, Aspect: Validity, Source: claudeCodeDocs, AsOf: compiled},
	{Client: vsCode, Aspect: Validity, Source: vsCodeNormalizer, AsOf: "2026-03"},

	{Client: claudeStrict, Profile: "claude-strict", Aspect: OpenObject, Source: claudeStrictDocs, AsOf: compiled},
	{Client: claudeStrict, Profile: "claude-strict", Aspect: OptionalProperty, Max: 24, Source: claudeStrictDocs, AsOf: compiled},
	{Client: claudeStrict, Profile: "claude-strict", Aspect: UnionProperty, Max: 16, Source: claudeStrictDocs, AsOf: compiled},
	{Client: claudeStrict, Profile: "claude-strict", Aspect: Recursion, Source: claudeStrictDocs, AsOf: compiled},
	{
		Client: claudeStrict, Profile: "claude-strict", Aspect: RefusedKeyword, Source: claudeStrictDocs, AsOf: compiled,
		Words: "minimum maximum exclusiveMinimum exclusiveMaximum multipleOf minLength maxLength maxItems",
	},
	{Client: claudeStrict, Profile: "claude-strict", Aspect: MinItems, Max: 1, Source: claudeStrictDocs, AsOf: compiled},

	{Client: openAIStrict, Profile: "openai-strict", Aspect: OpenObject, Source: openAIStrictDocs, AsOf: compiled},
	{Client: openAIStrict, Profile: "openai-strict", Aspect: OptionalProperty, Max: 0, Source: openAIStrictDocs, AsOf: compiled},
	{Client: openAIStrict, Profile: "openai-strict", Aspect: PropertyCount, Max: 5000, Source: openAIStrictDocs, AsOf: compiled},
	{Client: openAIStrict, Profile: "openai-strict", Aspect: EnumCount, Max: 1000, Source: openAIStrictDocs, AsOf: compiled},
	{Client: openAIStrict, Profile: "openai-strict", Aspect: Depth, Max: 10, Source: openAIStrictDocs, AsOf: compiled},
	{
		Client: openAIStrict, Profile: "openai-strict", Aspect: RefusedKeyword, AsOf: "2026-08",
		Source: "https://github.com/openai/openai-node/blob/master/src/lib/transform.ts",
		Words: "allOf additionalItems prefixItems not if then else contains minContains maxContains uniqueItems patternProperties " +
			"propertyNames minProperties maxProperties dependencies dependentRequired dependentSchemas unevaluatedItems " +
			"unevaluatedProperties contentEncoding contentMediaType contentSchema $anchor $dynamicAnchor $dynamicRef $recursiveAnchor $recursiveRef",
	},

	{Client: geminiSubset, Profile: "gemini", Aspect: ParameterName, Punctuation: "_", Max: 64, Source: geminiTypes, AsOf: compiled},
	{Client: geminiSubset, Profile: "gemini", Aspect: StringEnum, Source: geminiTypes, AsOf: compiled},
	{
		Client: geminiSubset, Profile: "gemini", Aspect: OnlyKeywords, Source: geminiTypes, AsOf: compiled,
		// Converters add the last two by themselves, so no author could avoid them.
		Words: "type format title description nullable default example enum items minItems maxItems properties required " +
			"minProperties maxProperties propertyOrdering minLength maxLength pattern minimum maximum anyOf $schema additionalProperties",
	},

	{Client: "Kimi", Profile: "kimi", Aspect: RefTarget, Words: "#/$defs/", Source: "https://github.com/Softeria/ms-365-mcp-server/pull/576", AsOf: compiled},
}
