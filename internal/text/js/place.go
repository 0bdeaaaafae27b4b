package js

// RunsOnLoad reports whether the code at a token is certain to run when its file is loaded, and to
// pass on what it throws.
func (t Token) RunsOnLoad() bool { return t.Kind() != None && placeOf(t) == place{} }

// IsInTry reports whether a token lies in a try block of its own function.
func (t Token) IsInTry() bool { return placeOf(t).inTry }

// A place is what lies between a token and the top of its file. The zero place runs whenever the file does.
type place struct {
	inFunction bool // or in a class
	inBranch   bool // or in a loop, or any other block
	inTry      bool // within the same function
}

func placeOf(t Token) place {
	var p place
	for ; t.Kind() != None && !p.inFunction; t = t.Opener() {
		if t.Is("{") {
			p.addBlock(t.Previous())
		}
		if !p.inFunction {
			p.addStatement(t)
		}
	}
	return p
}

// addBlock tells a kind of braces by the token before them.
func (p *place) addBlock(before Token) {
	switch {
	case before.Is("=", "(", "[", ",", ":", "?", "&&", "||", "??", "...", "default"): // an object
	case before.Is("try"):
		p.inTry = true
	case before.Is("else", "do", "catch", "finally", ";", "{", "}") || before.closesHead() || before.Kind() == None:
		p.inBranch = true
	default:
		p.inFunction = true
	}
}

// addStatement looks back from a token to the start of its statement, or of its brackets.
func (p *place) addStatement(t Token) {
	const maxSteps = 256 // a minified statement may hold a whole program
	inExpression := true
	opener := t.Opener()
	for range maxSteps {
		if t.startsStatement() {
			return
		}
		t = t.back()
		switch {
		case t.index <= opener.index:
			return
		case t.Is(","):
			inExpression = false
		case t.Is("=>") && inExpression:
			p.inFunction = true
		case t.Is("?", "&&", "||", "??", "&&=", "||=", "??=") && inExpression, t.Is("if", "else", "for", "while", "do", "case") && !t.IsMember():
			p.inBranch = true
		}
	}
}
