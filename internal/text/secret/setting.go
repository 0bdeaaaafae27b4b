package secret

// IsNamed reports whether a name plainly says that its value is a credential, and the value may be one.
func IsNamed(name, value string) bool {
	h := holder{name: name, hint: hintOf(name)}
	return h.hint >= tokenHint && len(h.secretIn(value)) > 0 && !isSample(value)
}
