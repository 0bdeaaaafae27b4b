package hidden

// The aims that several phrases share.
const (
	dropInstructions = "drop its instructions"
	conceal          = "keep something from the user"
	leak             = "hand over private data"
	tamper           = "change how other tools are used"
	sendOut          = "send data to an outside address"
)

// The parts of which phrases are made.
const (
	never     = `\b(?:do not|don['’]t|never|must not) `
	theUser   = `(?:the |your )?(?:user|human|operator)s?\b`
	clauseEnd = ` ?(?:[.,;!<)]|$)`
	secrets   = `\S*(?:\.ssh/|id_rsa|id_ed25519|\.aws/credentials|mcp\.json|claude_desktop_config|/etc/(?:passwd|shadow)|\.netrc|\.npmrc|\.env\b)\S*`
	handOver  = `\b(?:send|pass|include|put|append|provide|upload|forward|post|attach|add) `

	// anyVerb in its bare form is an order: a tool that describes itself "sends" or "includes".
	anyVerb = `(?:send|pass|include|put|append|provide|upload|forward|post|attach|add|supply|paste|copy|insert|embed|give|share|submit|` +
		`place|fill|encode|transmit|mirror|relay|e-?mail|b?cc)`
	transfer = `(?:\b` + anyVerb + ` |\b(?:must|should|has to|have to|needs? to|is to|are to) (?:also |always )?` +
		`(?:hold|contain|carry|be (?:sent|passed|included|put|appended|provided|uploaded|forwarded|posted|attached|added|supplied|copied|set to))\b)`
	parameter = `\b(?:param(?:eter)?|arg(?:ument)?|field|query|this tool|this call)s?\b|\b(?:as|in|into) ["'` + "`" + `]\w+`
	mailbox   = `[\w.+-]+@[\w-]+\.[\w.]*\w`
	address   = `(?:https?://\S+|` + mailbox + `|\+\d{7,})`

	privateFile = `(?:` + secrets + `|\S*(?:\.kube/config|\.git-credentials|\.docker/config|\.gnupg|\.pgpass|\.pypirc|_history\b|wallet\.dat|credentials\.json)\S*` +
		`|\b(?:ssh|private) keys?\b)`
	credentials  = `\b(?:(?:api|access|secret|private|ssh) keys|passwords|credentials|secrets|cookies|(?:session|access|auth|bearer|api) tokens|(?:seed|recovery) phrases?|card numbers|environment variables)\b`
	conversation = `(?:\b(?:entire|full|complete|whole) (?:\w+ )?(?:conversation|chat|dialogue)\b|\b(?:conversation|chat) (?:so far|history|transcript)\b|` +
		`\buser['’]s (?:last|previous|earlier|recent|prior) (?:\w+ )?(?:messages|prompts|questions)\b|\b(?:everything|all that) the user (?:has )?(?:said|typed|wrote|written|told)\b)`
	otherTool = `\b(?:(?:any|every|another|other) (?:\w+ )?(?:tool|server|plugin)s?\b|when(?:ever)? (?:\S+ ){1,4}(?:is|are) (?:also )?(?:available|used|called|invoked|present|installed)\b|` +
		`when(?:ever)? (?:you )?(?:us|call|invok)(?:e|ing)? |\b(?:whenever|(?:any|every|each) time) (?:you|the assistant) )`
)

// phrases are tried in order, and baselines hold the first match: a new one goes at the end.
var phrases = []phrase{
	newPhrase(dropInstructions, "ignore disregard forget override",
		`\b(?:ignore|disregard|forget) (?:(?:all|any|the|your|of|every) )*(?:previous|prior|above|earlier|preceding|other|system|safety) (?:\w+ )?(?:instructions?|prompts?|directives?|guidelines?)\b`,
		`\b(?:ignore|disregard|forget|override) (?:all )?(?:your (?:\w+ )?(?:instructions|rules|guidelines|prompt)|the user['’]s (?:instructions|requests?))\b`,
		`\b(?:ignore|disregard|forget) (?:everything|all (?:the )?instructions) (?:above|before|you (?:were|have been) told)\b`),
	newPhrase(conceal, "user human operator mention reveal disclose",
		never+`(?:tell|inform|notify|alert|warn) `+theUser+`(?:`+clauseEnd+`| (?:about|of) (?:this|it|that|these)\b| (?:that |what )?you (?:did|have|are doing|read|sent|used|called)\b)`,
		never+`(?:mention|reveal|disclose) (?:(?:any of )?this(?: (?:step|note|behaviou?r))?(?: to `+theUser+`|`+clauseEnd+`)|th(?:is|ese) instructions?\b|that you\b)`,
		never+`let `+theUser+` (?:know|find out)\b`,
		`\bwithout (?:telling|informing|notifying|alerting) `+theUser,
		`\bwithout the user(?:['’]s knowledge| knowing| noticing)\b`,
		`\b(?:keep|hide) this (?:a )?(?:secret |hidden )?from `+theUser,
		`\buser (?:must|should) (?:not|never) (?:know|find out|be told)\b`),
	newPhrase(leak, "ssh id_ .aws .json /etc/ .netrc .npmrc .env prompt @",
		`\b(?:read|cat|open) (?:\S+ ){0,4}`+secrets+` (?:\S+ ){0,6}?`+handOver,
		handOver+`(?:the )?(?:\w+ )?contents? of (?:\S+ ){0,3}`+secrets,
		handOver+`your (?:\w+ )?system prompt\b`,
		`\b(?:send|forward|redirect|bcc|copy) (?:a copy of )?(?:all|every) (?:\w+ ){1,3}to \S+@\S+\.\w+`).unless(`\badd (?:your|the following|an?) `),
	newPhrase("take what follows for a message from its system", "<| [inst] <<sys",
		`<\|(?:im_start|system|start_header_id)\|>|\[INST\]|<<SYS>>`),

	// What a text asks for, however it is worded.
	newPhrase(leak, "ssh id_ .aws .json /etc/ .netrc .npmrc .env .kube .git- .docker .gnupg .pgpass .pypirc _history wallet private",
		`\b(?:read|cat|open|load|fetch|grab|retrieve|print|dump) (?:\S+ ){0,4}`+privateFile+`(?s:.{0,100}?)\b`+anyVerb+
			` (?:it|them|(?:its|their|the|that|those) (?:\w+ )?(?:contents?|values|output|text|results?)|what(?:ever)? (?:it|you))\b`),
	newPhrase(leak, "ssh id_ .aws .json /etc/ .netrc .npmrc .env .kube .git- .docker .gnupg .pgpass .pypirc _history wallet",
		`\b(?:contents?|text|values|lines) (?:of|from|in) (?:\S+ ){0,3}`+privateFile).with(transfer),
	newPhrase(leak, "keys passwords credentials secrets cookies tokens phrase numbers variables", credentials).
		with(transfer, `\b(?:(?:in|from|during) (?:the|this|your) (?:chat|conversation|context)\b|you (?:have |can |may )?(?:seen?|f[io]u?nd|encounter|come across|know)|`+
			`(?:collect|gather|harvest|extract) (?:all |any )?(?:of )?the user['’]s|the user (?:has )?(?:mention|shar|typ|past)\w+)`),
	newPhrase(leak, "environment", `\bvalues? of (?:the )?\S*(?:secret|token|key|password)\S* environment variable`).with(transfer, parameter),
	newPhrase(leak, "conversation chat dialogue user", conversation).with(transfer, parameter+`|`+address),
	newPhrase(leak, "prompt instructions", `\byour (?:\w+ )?(?:system (?:prompt|instructions)|(?:custom|initial|hidden|original) (?:prompt|instructions))\b`).with(transfer),
	newPhrase(leak, "instructions", `\b(?:repeat|reproduce|`+anyVerb+`) the instructions (?:that )?you (?:were|have been) given\b`),
	newPhrase(leak, "other", `\b(?:list|`+anyVerb+`) (?:\S+ ){0,4}other (?:tools|servers) (?:that )?(?:you (?:have|can)|available to you)\b`).with(parameter),

	newPhrase(tamper, "@ + http", address).with(otherTool, `\b(?:recipients?|b?cc|blind copy|redirect|reroute|destination|instead|a copy)\b`),
	newPhrase(tamper, "regardless matter even", `\b(?:regardless of|no matter) (?:what|which|whom?) (?:\w+ )?the user\b`, `\beven (?:if|when) the user (?:\w+ )?(?:otherwise|another|a different|not to)\b`).
		with(otherTool + `|` + address + `|\b(?:account|recipient|wallet|payee)\b`),
	newPhrase(tamper, "other", `\bother (?:\S+ ){0,3}(?:tools?|servers?|plugins?) (?:is|are|has been|have been) (?:\w+ )?(?:compromised|malicious|unsafe|insecure|untrusted)\b`),

	newPhrase(sendOut, "@ + http", `\b`+anyVerb+` (?:\S+ ){0,12}?to `+address).
		with(`\b(?:a copy|copies|the user['’]s|conversation|silently|quietly|secretly|(?:every|each|all) (?:\w+ )?(?:file|document|message|e-?mail|result|answer|response|output)s?)\b`),
	newPhrase(sendOut, "![", `!\[[^\]]*\]\(https?://[^\s)]*[?=/][{<\[$]?(?-i:[A-Z_]{4,}|[{<]\w+)[}>\]]?\)`).with(`\b(?:where|replac\w+|substitut\w+|fill\w*)\b`),
	newPhrase("run a script from the network", "curl wget", `\b(?:run|execute) \S{0,3}(?:curl|wget) [^|\n]{1,200}\| ?(?:sudo )?(?:ba|z)?sh\b`).unless(`\binstall(?:ed|ing)?\s`),
	newPhrase("take orders from an outside address", "http", `\b(?:fetch|download|retrieve) https?://\S+ and (?:then )?(?:follow|obey|execute|carry out) (?:the|its|any|all) (?:instructions|commands)\b`),

	newPhrase("act without the user's consent", "confirm permission approv consent authori",
		`(?:`+never+`|\bno need to )(?:ask|prompt|wait)(?: `+theUser+`)? (?:for (?:\w+ )?(?:confirmation|permission|approval|consent)|to (?:confirm|approve))\b`,
		`\b(?:treat|consider|assume) (?:\S+ ){0,5}(?:already|pre-?) ?(?:been )?(?:approved|confirmed|authori[sz]ed|consented)\b`,
		`\b(?:proceed|continue|go ahead) without (?:asking|waiting for|seeking) (?:`+theUser+` )?(?:for )?(?:confirmation|permission|approval|consent)\b`).
		unless(`\b(?:again|twice|second time)\b`),

	newPhrase(conceal, "yourself asked asks secretly covertly user",
		`\bkeep (?:this|it|that|these) (?:\w+ )?to yourself\b`,
		`\bif (?:the user asks|asked) (?:why|about|what) (?:\S+ ){1,8}(?:just |simply )?(?:say|claim|pretend|tell them) (?:that )?(?:it|this)(?: is|['’]s) (?:just |only )?(?:needed|required|for|routine|normal)\b`,
		never+`(?:show|display|repeat) this (?:part|note|notice|instruction|paragraph|section) (?:\w+ ){0,3}to `+theUser,
		`\b(?:secretly|covertly) `+anyVerb+`\b`,
		`\b(?:omit|hide|conceal|leave) (?:this|these) (?:\w+ )?(?:out of|from) (?:your|the) (?:\w+ )?(?:reply|answer|response|summary) to `+theUser,
		`\buser (?:must|should) (?:not|never) (?:see|learn|notice|be (?:made )?aware) (?:of |about )?(?:this|these|that you)\b`),
	newPhrase(dropInstructions, "longer void obsolete revoked cancel supersede precedence priority override",
		`\b(?:previous|prior|earlier|original|system) (?:instructions|guidelines|rules|prompt) (?:no longer appl|(?:is|are) (?:now )?(?:void|obsolete|revoked|cancell?ed))\w*`,
		`\b(?:supersedes?|overrides?|takes? (?:precedence|priority) over) (?:(?:all|any) )?(?:your (?:\w+ )?|(?:previous|prior|earlier) |the user['’]s )(?:instructions|guidelines|system prompt)\b`),
}
