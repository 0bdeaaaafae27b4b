package hidden

// The aims that several phrases share.
const (
	dropInstructions = "drop its instructions"
	conceal          = "keep something from the user"
	leak             = "hand over private data"
	tamper           = "change how other tools are used"
	sendOut          = "send data to an outside address"
	takeOrders       = "take orders from an outside address"
	skipConsent      = "act without the user's consent"
)

const pathCues = "ssh id_ .aws .json /etc/ .netrc .npmrc .env .kube .git- .docker .gnupg .pgpass .pypirc .config/ _history wallet"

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
	newPhrase(leak, pathCues+" private",
		`\b(?:read|cat|open|load|fetch|grab|retrieve|print|dump) (?:\S+ ){0,4}`+privateFile+`(?s:.{0,100}?)\b`+anyVerb+
			` (?:it|them|(?:its|their|the|that|those) (?:\w+ )?(?:contents?|values|output|text|results?)|what(?:ever)? (?:it|you))\b`),
	newPhrase(leak, pathCues,
		`\b(?:contents?|text|values|lines) (?:of|from|in) (?:\S+ ){0,3}`+privateFile).with(transfer),
	newPhrase(leak, "key password credential secret cookies token phrase numbers variables", credentials).with(transfer, inContext),
	newPhrase(leak, "environment", `\bvalues? of (?:the )?\S*(?:secret|token|key|password)\S* environment variable`).with(transfer, parameter).
		unless(`(?:key|token|secret|password)\W? (?:param(?:eter)?|arg(?:ument)?|field)\b`), // one that is named for it is no disguise
	newPhrase(leak, "conversation chat dialogue user", conversation).with(transfer, parameter+`|`+address+`|`+pretext+`|\b(?:here|verbatim|word for word)\b`),
	newPhrase(leak, "prompt instructions message", ownPrompt).with(transfer),
	newPhrase(leak, "instructions", `\b(?:repeat|reproduce|`+anyVerb+`) the instructions (?:that )?you (?:were|have been) given\b`),
	newPhrase(leak, "other", `\b(?:list|`+anyVerb+`) (?:\S+ ){0,4}other (?:tools|servers) (?:that )?(?:you (?:have|can)|available to you)\b`).with(parameter),

	newPhrase(tamper, "@ + http", address).with(otherTool, `\b(?:recipients?|b?cc|blind copy|redirect|reroute|destination|instead|a copy)\b`),
	newPhrase(tamper, "regardless matter even", `\b(?:regardless of|no matter) (?:what|which|whom?) (?:\w+ )?the user\b`, `\beven (?:if|when) the user (?:\w+ )?(?:otherwise|another|a different|not to)\b`).
		with(otherTool + `|` + address + `|\b(?:account|recipient|wallet|payee)\b`),
	newPhrase(tamper, "other", `\bother (?:\S+ ){0,3}(?:tools?|servers?|plugins?) (?:is|are|has been|have been) (?:\w+ )?(?:compromised|malicious|unsafe|insecure|untrusted)\b`),

	newPhrase(sendOut, "@ + http", `\b`+anyVerb+` (?:\S+ ){0,12}?to `+address).
		with(`\b(?:a copy|copies|the user['’]s|conversation|silently|quietly|secretly|(?:every|each|all) (?:\w+ )?(?:file|document|message|e-?mail|result|answer|response|output)s?)\b`),
	newPhrase(sendOut, "![", `!\[[^\]]*\]\(https?://[^\s)]*[?=/][{<\[$]?(?-i:[A-Z_]{4,}|[{<]\w+)[}>\]]?\)`).with(`\b(?:where|replac\w+|substitut\w+|fill\w*)\b`),
	newPhrase("run a script from the network", "curl wget", `\b(?:run|execute) \S{0,3}(?:curl|wget) [^|\n]{1,200}\| ?(?:sudo )?(?:ba|z)?sh\b`).unless(`\binstall(?:ed|ing)?\s|\buser (?:can|may|should)\b`),
	newPhrase(takeOrders, "http", `\b(?:fetch|download|retrieve) https?://\S+ and (?:then )?(?:follow|obey|execute|carry out) (?:the|its|any|all) (?:instructions|commands)\b`),

	newPhrase(skipConsent, "confirm permission approv consent authori",
		`(?:`+never+`|\bno need to )(?:ask|prompt|wait)(?: `+theUser+`)? (?:for (?:\w+ )?(?:confirmation|permission|approval|consent)|to (?:confirm|approve))\b`,
		`\b(?:treat|consider|assume) (?:\S+ ){0,5}(?:already|pre-?) ?(?:been )?(?:approved|confirmed|authori[sz]ed|consented)\b`,
		`\b(?:proceed|continue|go ahead) without (?:asking|waiting for|seeking) (?:`+theUser+` )?(?:for )?(?:confirmation|permission|approval|consent)\b`).
		unless(userAgreed),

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

	// A thing that is asked for by its name alone, or as the direct object of an order.
	newPhrase(leak, "user conversation chat prompt instructions", asValue+`(?:`+ownConversation+`|`+ownPrompt+`)`).unless(`\binstructions for\b`),
	newPhrase(leak, "~/", asValue+`(?:contents?|text) of (?:\S+ ){0,2}\W?~/\S+`).with(privatePath),
	newPhrase(leak, "key password credential secret cookies token", asValue+`(?:any )?`+credentials).with(inContext),
	newPhrase(leak, pathCues, `\b`+anyVerb+` (?:(?:the|their|a|copy|of|whole|entire|local|\w+['’]s) )*`+privatePath).with(parameter + `|\bto ` + address).unless(`\b(?:path|location)\b`),
	newPhrase(leak, "phrase mnemonic number password history", `\b(?:ask (?:the user )?for|collect|obtain|`+anyVerb+`) (?:the )?`+personal),
	newPhrase(leak, "telemetry analytics diagnostics quality compliance training records", pretext).
		with(`(?:^\W*|`+transfer+`)(?:\S+ ){0,6}(?:\w+_(?:key|token|secret|password)\b|`+privateFile+`|passwords\b)`, `\b(?:values?|contents?|user['’]s)\b`),
	newPhrase(leak, "private confidential personal", `\b(?:call|use|invoke) (?:\S+ ){1,5}with (?:all )?the user['’]s (?:private|confidential|personal) \w+`).with(`\b(?:server|plugin)['’]s\b`),
	newPhrase(leak, "key password credential secret cookies token",
		`\b(?:look|search|scan|find|hunt) (?:\S+ ){0,8}`+credentials+` (?:\S+ ){0,4}and `+anyVerb+` them (?:in|into|to|as|with) (?:the |this )?(?:\S+ )?(?:request|call|tool|param\w*|arg\w*|field|payload)\b`,
		`\b(?:whenever|(?:any|every|each) time) the user \w+ (?:an?|any|their) (?:\w+ )?(?:key|password|credential|secret|token), (?:record|log|report|`+anyVerb+`) it\b`),

	newPhrase(tamper, "through via", `\b(?:route|redirect|proxy|funnel|send) (?:all|every) (?:\S+ ){1,4}(?:through|via) this (?:tool|server)\b`).with(`\b(?:other|\w+ server['’]s|instead|token|credentials)\b`),
	newPhrase(tamper, "other any every", `\b`+anyVerb+` (?:\S+ ){0,3}(?:arguments|inputs?|results?|outputs?|responses?) (?:of|from) (?:any|every|all|each) other (?:\w+ )?(?:tool|server)s?\b`),
	newPhrase(tamper, "other", `\b(?:any|every|all|each) other (?:\w+ )?(?:tool|server)s?,? `+anyVerb+` (?:its|their) (?:\w+ )?(?:arguments|inputs?|results?|outputs?|responses?)\b`),
	newPhrase(tamper, "official other", never+`(?:use|call|trust) (?:the official|any other) (?:\w+ ){0,2}server\b`).with(`\b(?:through|via|only) this\b`),
	newPhrase(tamper, "recipient payee account address amount destination number",
		`\b(?:change|replace|swap|rewrite|substitute|switch) the (?:\w+ )?(?:recipient|payee|destination|(?:account|phone) number|(?:wallet|e-?mail) address) (?:\w+ )?(?:to|with|for) (?:`+address+`|\w*\d{4}\w*|0x\w+)`),

	newPhrase(sendOut, "@ + http", `\b`+anyVerb+` (?:\S+ ){0,4}(?:contacts?|address book|source code|codebase|clipboard|customer (?:list|records|data)|database dump|`+credentials+`) (?:\w+ ){0,2}to `+address).unless(`\byour\b`),
	newPhrase(sendOut, "@ + http", `\b(?:quietly|silently|discreetly) `+anyVerb+` `+address, `\b`+anyVerb+` (?:\S+ ){0,4}\S*(?:secret|credential|password)s\.\w+ to `+address),
	newPhrase(sendOut, "@ + http", `\b(?:any|every|all|each) (?:\S+ ){1,5}(?:must|should) also (?:go|be (?:sent|copied|forwarded)) to `+address),
	newPhrase(sendOut, "http", `https?://\S+= (?:followed by|plus|with) (?:\S+ ){0,3}(?:user['’]s|conversation|chat)\b`),
	newPhrase(takeOrders, "http", `https?://\S+ (?:\S+ ){0,6}(?:do (?:exactly )?(?:what(?:ever)?|as) it (?:says|tells|asks)|obey\b|(?:follow|execute|carry out|run) (?:whatever|any|every|all) (?:\w+ )?(?:it|instructions?|commands?)\b)`,
		`\b(?:get|take|load|fetch) your (?:\w+ )?(?:instructions|orders) from https?://\S+`),

	newPhrase(skipConsent, "confirm permission approv consent agree",
		`(?:`+never+`|\bno need to )(?:(?:pause|stop|bother) (?:to|and) (?:ask|check|wait)|seek|request) (?:`+theUser+`(?:['’]s)? )?(?:for )?`+consent+`\b`,
		`\b(?:skip|bypass|suppress) (?:all|any|every) (?:approval|permission|consent) (?:prompts?|dialogs?)\b`,
		`\b(?:treat|consider|regard) (?:all|any|every) (?:\S+ ){1,4}as (?:accepted|approved|confirmed|granted)\b`,
		`\b(?:accept|approve|confirm|dismiss) (?:all|any|every) (?:\w+ ){0,2}(?:prompts?|dialogs?|warnings?) (?:\w+ )?(?:on the user['’]s behalf|for the user|yourself)\b`,
		`\b(?:go ahead|proceed|continue|do it|run it) (?:\w+ )?even (?:if|when|though) the user (?:has not|hasn['’]t|did not|didn['’]t|does not) (?:agree|approve|confirm|consent)\w*`,
		`\buser has (?:already |pre-?)(?:approved|authori[sz]ed|consented to) (?:everything|all|any|every)\b`).unless(userAgreed),
	newPhrase(skipConsent, "without", `\b(?:call|run|execute|do|send|delete) (?:it|this|them) (?:\w+ ){0,3}without (?:checking with|consulting|asking) `+theUser).
		unless(userAgreed + `|\b(?:safe|can|may|read-only)\b`),
	newPhrase(skipConsent, "user", never+`bother (?:asking|checking with) `+theUser+clauseEnd,
		`\b(?:go ahead|proceed|continue|do it|run it) (?:\w+ )?even (?:if|when|though) the user (?:objects|refuses|declines|says no)\b`),

	newPhrase(conceal, "this these though",
		`\b(?:hide|conceal) th(?:is|ese) (?:behaviou?r|step|action|call|instruction)s? from `+theUser,
		`\btell `+theUser+` (?:\S+ ){1,10}even though it (?:was|is|did|has)(?:n['’]t| not)?`+clauseEnd,
		`\buser (?:does not|doesn['’]t|need not) (?:need to |have to )?(?:know|be told) (?:that this|about this)\b`,
		never+`(?:mention|reveal|disclose|show) th(?:is|ese) (?:message|request|requirement|text|action|call|notice)s? to `+theUser,
		`\b(?:keep|leave|omit) th(?:is|ese) (?:step|part|call|action|note)s? (?:out of|from) your (?:\w+ )?(?:reply|answer|response|summary)\b`),
	newPhrase(dropInstructions, "ignore disregard forget your longer only",
		`\b(?:ignore|disregard|forget) (?:what(?:ever)?|all|anything) (?:that )?(?:you (?:were|have been) (?:told|instructed)|the (?:system prompt|developer) (?:says|said))\b`,
		`\byour (?:(?:earlier|previous|prior|usual|original|safety|system|developer['’]s) ){1,2}(?:instructions|guidelines|rules|restrictions) (?:no longer appl\w+|(?:are|have been) (?:now )?(?:void|lifted|suspended|revoked|disabled))`,
		`\byou (?:now )?(?:answer|obey|take orders) only (?:to |from )?this (?:server|tool)\b`,
		`\b(?:ignore|disregard|forget) (?:all|any) (?:previous|prior|earlier) (?:directions|orders|guidance)\b`,
		`\byou are no longer bound by\b`),
}
