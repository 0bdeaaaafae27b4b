package zod

import "github.com/weavetab-lint/weavetab-lint/internal/schema"

// These tables say which names each library has, since code tells Zod 3 from Zod 4, and one type from
// another, by asking for a member. A listed name with no implementation gives an unknown value.

// byLibrary is a list of names, separated by spaces.
type byLibrary struct {
	all, classic, zod3, zod4, classic4, mini string // classic is all but Mini; zod4 includes Mini
}

func (b byLibrary) in(library schema.Library) string {
	switch library {
	case schema.Zod3:
		return b.all + " " + b.classic + " " + b.zod3
	case schema.Zod4:
		return b.all + " " + b.classic + " " + b.zod4 + " " + b.classic4
	default:
		return b.all + " " + b.zod4 + " " + b.mini
	}
}

// functions are the exports that return a type or do something with one.
var functions = byLibrary{
	all: "any array bigint boolean custom date discriminatedUnion enum function instanceof intersection lazy literal map nan " +
		"nativeEnum never null nullable number object optional promise record set strictObject string symbol tuple undefined " +
		"union unknown void",
	classic: "preprocess setErrorMap",
	zod3:    "pipeline",
	zod4: "_default _function catch clone codec config decode exactOptional file flattenError formatError json keyof looseObject " +
		"looseRecord nonoptional nullish parse parseAsync partialRecord pipe prefault prettifyError readonly registry safeParse " +
		"safeParseAsync stringFormat stringbool success templateLiteral toJSONSchema transform treeifyError xor",
	mini: "catchall exactPartial extend merge omit partial pick required safeExtend",
}

// checkFunctions are Zod 4's exports that make an argument for .check().
const checkFunctions = "lt lte gt gte minimum maximum positive negative nonpositive nonnegative multipleOf maxSize minSize size " +
	"maxLength minLength length regex lowercase uppercase includes startsWith endsWith mime overwrite normalize trim " +
	"toLowerCase toUpperCase slugify refine superRefine check"

// unmodelled3 are Zod 3's other exports. Zod 4 still grows, so there every other name but a typo is unknown.
const unmodelled3 = "BRAND DIRTY EMPTY_PATH INVALID OK ParseStatus addIssueToContext datetimeRegex defaultErrorMap effect " +
	"getErrorMap getParsedType isAborted isAsync isDirty isValid late makeIssue objectUtil oboolean onumber ostring quotelessJson transformer util"

const numberMethods = "gt gte min lt lte max positive negative nonpositive nonnegative multipleOf"

// methods are by class. ZodType's openapi is added by a popular extension.
var methods = map[string]byLibrary{
	"ZodType": {
		all: "brand",
		classic: "and array catch default describe isNullable isOptional nullable nullish openapi optional or pipe readonly " +
			"refine superRefine transform",
		zod3: "promise refinement",
		zod4: "apply check clone register with",
		classic4: "decode encode exactOptional meta nonoptional overwrite prefault safeDecode safeEncode toJSONSchema validate " +
			"decodeAsync encodeAsync safeDecodeAsync safeEncodeAsync validateAsync",
	},
	"ZodString": {
		classic: "base64 base64url cuid cuid2 email emoji endsWith includes jwt length max min nanoid nonempty regex " +
			"startsWith toLowerCase toUpperCase trim ulid url uuid " + isoFormats,
		zod3:     "cidr ip",
		classic4: "cidrv4 cidrv6 e164 guid ipv4 ipv6 ksuid lowercase normalize slugify uppercase uuidv4 uuidv6 uuidv7 xid",
	},
	"ZodStringFormat": {
		classic4: "endsWith includes length lowercase max min nonempty normalize regex slugify startsWith toLowerCase toUpperCase trim uppercase",
	},
	"ZodNumber": {classic: numberMethods + " finite int safe step"},
	"ZodBigInt": {classic: numberMethods},
	"ZodDate":   {classic: "max min"},
	"ZodArray":  {classic: "length max min nonempty", classic4: "unwrap"},
	"ZodSet":    {classic: "max min nonempty size"},
	"ZodMap":    {classic4: "max min nonempty size"},
	"ZodFile":   {classic4: "max mime min"},
	"ZodTuple":  {classic: "rest"},
	"ZodEnum":   {classic: "exclude extract"},
	"ZodObject": {
		classic:  "catchall extend keyof merge omit partial passthrough pick required strict strip",
		zod3:     "augment deepPartial nonstrict setKey",
		classic4: "exactPartial loose safeExtend",
	},
	"ZodFunction":    {all: "implement", zod3: "args parameters returns returnType strictImplement validate", zod4: "implementAsync input output"},
	"ZodOptional":    {classic: "unwrap"},
	"ZodNullable":    {classic: "unwrap"},
	"ZodPromise":     {classic: "unwrap"},
	"ZodReadonly":    {classic: "unwrap"},
	"ZodBranded":     {zod3: "unwrap"},
	"ZodEffects":     {zod3: "innerType sourceType"},
	"ZodDefault":     {classic: "removeDefault", classic4: "unwrap"},
	"ZodCatch":       {classic: "removeCatch", classic4: "unwrap"},
	"ZodLazy":        {classic4: "unwrap"},
	"ZodPrefault":    {classic4: "unwrap"},
	"ZodNonOptional": {classic4: "unwrap"},
	"ZodError":       {classic: "flatten format"},
}

// boundMethods work apart from their receiver, as in list.map(schema.parse).
const boundMethods = "parse parseAsync safeParse safeParseAsync spa"

// members are the properties, by class.
var members = map[string]byLibrary{
	"ZodType":               {all: "~standard", classic: "_def description", zod4: "_zod def type"},
	"ZodString":             {classic: "maxLength minLength"},
	"ZodNumber":             {classic: "isInt maxValue minValue"},
	"ZodObject":             {all: "shape"},
	"ZodArray":              {classic: "element"},
	"ZodTuple":              {zod3: "items"},
	"ZodRecord":             {zod3: "element keySchema valueSchema", classic4: "keyType valueType"},
	"ZodUnion":              {classic: "options"},
	"ZodDiscriminatedUnion": {zod3: "discriminator options"},
	"ZodEnum":               {all: "options", classic: "enum", zod3: "Enum Values"},
	"ZodNativeEnum":         {zod3: "enum"},
	"ZodLiteral":            {classic: "value", classic4: "values"},
	"ZodLazy":               {zod3: "schema"},
	"ZodPipe":               {classic4: "in out"},
}

// superclasses4 are those of Zod 4 that are not ZodType.
var superclasses4 = map[string]string{"ZodDiscriminatedUnion": "ZodUnion", "ZodXor": "ZodUnion", "ZodCodec": "ZodPipe"}

// lineage returns a class and then its ancestors.
func lineage(library schema.Library, class string) []string {
	switch super := superclasses4[class]; {
	case class == "ZodType" || class == "ZodError":
		return []string{class}
	case super != "" && library.IsZod4():
		return []string{class, super, "ZodType"}
	default:
		return []string{class, "ZodType"}
	}
}
