package behavior

// The kinds of misuse that are about neither a member nor a call.
const (
	NotIterable = NoFunction + 1 + iota
	Undeclared
)
