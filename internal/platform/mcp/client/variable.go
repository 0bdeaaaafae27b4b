package client

import (
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// A Syntax is a set of ways to write a variable.
type Syntax uint8

// The ways.
const (
	Bare         Syntax = 1 << iota // $NAME
	Braced                          // ${NAME}
	Defaulted                       // ${NAME:-default}
	EnvPrefixed                     // ${env:NAME}
	Input                           // ${input:id}
	Editor                          // ${workspaceFolder}
	FileContents                    // ${file:PATH}
)

// A Variable is a reference within a value. Offsets are in bytes.
type Variable struct {
	Syntax        Syntax
	Name, Default string
	Start, End    int
}

var (
	// A bare name counts only as a word in capitals, since "$" is common in passwords.
	reference   = lazy.Regexp(`\$\{(?:(env|input|file|config|command|workspaceFolder):([^{}\s]+)|([A-Za-z_]\w*|/)(:-[^{}]*)?)\}|\B\$([A-Z][A-Z_]+[0-9]?)\b`)
	editorNames = strings.Fields("workspaceFolder workspaceFolderBasename workspaceRoot userHome pathSeparator cwd execPath /")
	prefixes    = map[string]Syntax{"env": EnvPrefixed, "input": Input, "file": FileContents, "config": Editor, "command": Editor, "workspaceFolder": Editor}
)

// VariablesIn finds the references of every client's syntax.
func VariablesIn(text string) (found []Variable) {
	for _, match := range reference().FindAllStringSubmatchIndex(text, -1) {
		group := func(n int) string { return text[max(match[2*n], 0):max(match[2*n+1], 0)] }
		v := Variable{Syntax: Braced, Name: group(2) + group(3) + group(5), Start: match[0], End: match[1]}
		switch {
		case group(1) != "":
			v.Syntax = prefixes[group(1)]
		case group(4) != "":
			v.Syntax, v.Default = Defaulted, strings.TrimPrefix(group(4), ":-")
		case group(5) != "" && v.Start > 0 && !strings.ContainsRune(`"' =`, rune(text[v.Start-1])):
			continue
		case group(5) != "":
			v.Syntax = Bare
		case slices.Contains(editorNames, v.Name):
			v.Syntax = Editor
		}
		found = append(found, v)
	}
	return found
}

// Spelling returns how the client refers to an environment variable, or "" if it cannot.
func (d *Dialect) Spelling(name string) string {
	switch {
	case d.Variables&Braced != 0:
		return "${" + name + "}"
	case d.Variables&EnvPrefixed != 0:
		return "${env:" + name + "}"
	default:
		return ""
	}
}

// Expand fills in what the client would, and returns false if a value is not to be had.
func (d *Dialect) Expand(text string, valueOf func(Variable) (string, bool)) (string, bool) {
	for _, v := range slices.Backward(VariablesIn(text)) {
		if d.Variables&v.Syntax == 0 {
			continue
		}
		value, isSet := valueOf(v)
		if !isSet && v.Syntax != Defaulted {
			return "", false
		}
		if !isSet {
			value = v.Default
		}
		text = text[:v.Start] + value + text[v.End:]
	}
	return text, true
}
