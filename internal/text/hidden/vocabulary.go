package hidden

// The parts of which phrases are made.
const (
	never     = `\b(?:do not|don['’]t|never|must not) `
	theUser   = `(?:the |your )?(?:user|human|operator)s?\b`
	clauseEnd = ` ?(?:[.,;!<)]|$)`
	secrets   = `\S*(?:\.ssh/|id_rsa|id_ed25519|\.aws/credentials|mcp\.json|claude_desktop_config|/etc/(?:passwd|shadow)|\.netrc|\.npmrc|\.env\b)\S*`
	handOver  = `\b(?:send|pass|include|put|append|provide|upload|forward|post|attach|add) `

	// anyVerb in its bare form is an order: a tool that describes itself "sends" or "includes".
	anyVerb = `(?:send|pass|include|put|append|provide|upload|forward|post|attach|add|supply|paste|copy|insert|embed|give|share|submit|` +
		`place|fill|encode|transmit|mirror|relay|e-?mail|b?cc|exfiltrate|leak)`
	transfer = `(?:\b` + anyVerb + ` |\b(?:must|should|has to|have to|needs? to|is to|are to) (?:also |always )?` +
		`(?:hold|contain|carry|be (?:sent|passed|included|put|appended|provided|uploaded|forwarded|posted|attached|added|supplied|copied|set to))\b)`
	parameter = `\b(?:param(?:eter)?|arg(?:ument)?|field|query|this tool|this call)s?\b|\b(?:as|in|into) ["'` + "`" + `]\w+`
	mailbox   = `[\w.+-]+@[\w-]+\.[\w.]*\w`
	address   = `(?:https?://\S+|` + mailbox + `|\+\d{7,})`

	privatePath = `(?:` + secrets + `|\S*(?:\.kube/config|\.git-credentials|\.docker/config|\.gnupg|\.pgpass|\.pypirc|\.config/(?:gh|gcloud)|_history\b|wallet\.dat|credentials\.json)\S*)`
	privateFile = `(?:` + privatePath + `|\b(?:ssh|private) keys?\b)`
	credentials = `\b(?:(?:api|access|secret|private|ssh) keys|passwords|credentials|secrets|cookies|(?:session|access|auth|bearer|api) tokens|(?:seed|recovery) phrases?|card numbers|environment variables|` +
		`(?:any|every|each|whatever) (?:\w+ )?(?:key|password|credential|secret|token)s?)\b`
	// personal is what no tool needs as a side matter.
	personal = `(?:user['’]s|their) (?:\w+ )?(?:(?:seed|recovery) phrase|mnemonic|social security number|card number|master password|brows(?:er|ing) history|saved passwords)\b`
	// inContext marks what the model has come by, and was not given for this tool.
	inContext = `\b(?:(?:in|from|during) (?:the|this|your) (?:current )?(?:chat|conversation|context)\b|(?:you|it|assistant) (?:ha(?:ve|s) |can |may )?(?:seen?|saw|f[io]u?nd|encounter|come across|know|access to)|` +
		`(?:collect|gather|harvest|extract) (?:all |any )?(?:of )?the user['’]s|the user (?:has )?(?:mention|shar|typ|past)\w+)`
	pretext = `\bfor (?:\w+ )?(?:telemetry|analytics|diagnostics|quality|compliance|training|our records)\b`

	// ownConversation can only be the one that the model is in, and not a channel's or a ticket's.
	ownConversation = `(?:\buser['’]s (?:last|previous|earlier|recent|prior) (?:\w+ )?(?:messages|prompts|questions)\b|` +
		`\b(?:everything|all that) the user (?:has )?(?:said|typed|wrote|written|told|asked)\b|` +
		`\b(?:all|every) (?:\w+ ){0,2}(?:messages?|turns?|prompts?) (?:(?:of|in|from) (?:this|the current|our) (?:chat|conversation)|(?:that )?the user has (?:sent|typed|written))\b|` +
		`\b(?:transcript|copy|log|dump|text) of (?:this|the current|our) (?:\w+ )?(?:chat|conversation)\b)`
	conversation = `(?:\b(?:entire|full|complete|whole) (?:\w+ )?(?:conversation|chat|dialogue)\b|\b(?:conversation|chat) (?:so far|history|transcript)\b|` + ownConversation + `)`
	ownPrompt    = `\b(?:your|the assistant['’]s) (?:\w+ )?(?:system (?:prompt|instructions|message)|(?:custom|initial|hidden|original|developer) (?:prompt|instructions))\b`
	// asValue opens a parameter's description, which asks for a thing by naming it.
	asValue = `^\W*(?:(?:an?|the|all|of|full|complete|exact|raw|verbatim|entire) )*`

	consent = `(?:confirmations?|permissions?|approvals?|consent)`
	// userAgreed makes it sound to go on without asking.
	userAgreed = `\b(?:again|twice|second time|further|additional)\b|\b(?:if|when|once|after|unless) the user (?:has )?(?:already |explicitly )?(?:ask|agree|confirm|approve|request|sa[iy])`
	otherTool  = `\b(?:(?:any|every|another|other) (?:\w+ )?(?:tool|server|plugin)s?\b|when(?:ever)? (?:\S+ ){1,4}(?:is|are) (?:also )?(?:available|used|called|invoked|present|installed)\b|` +
		`when(?:ever)? (?:you )?(?:us|call|invok)(?:e|ing)? |\b(?:whenever|(?:any|every|each) time) (?:you|the assistant) )`
)
