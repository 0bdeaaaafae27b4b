package js

// RunsOnLoad reports whether the code at a token is certain to run when its file is loaded, and to
// pass on what it throws.
func (t Token) RunsOnLoad() bool { return t.Kind() != None && placeOf(t) == place{} }

// IsInTry reports whether a token lies in a try block of its own function.
func (t Token) IsInTry() bool { return placeOf(t).inTry }
