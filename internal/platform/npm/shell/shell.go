// Package shell reads an npm script as the POSIX shell to which npm hands it would.
package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A Call is one call of a program.
type Call struct {
	// Words are the program and its arguments, without quotes, redirections or leading assignments. An
	// expansion stays as it is written: $HOME.
	Words []string
	// Outputs are the files to which its output is redirected.
	Outputs []string
	// Required says that the script fails if this call does. It is false in "a || b", and for the a of "a; b".
	Required bool
}

// Parse returns the calls of a script in the order in which they are written. A script that no POSIX
// shell accepts, such as one for cmd.exe, is a single call of "sh -c", which may do anything.
func Parse(script string) []Call {
	if script == "" {
		return nil
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(script), "")
	if err != nil {
		return []Call{{Words: []string{"sh", "-c", script}}}
	}
	required := map[*syntax.CallExpr]bool{}
	markRequired(file.Stmts, required)
	var calls []Call
	syntax.Walk(file, func(node syntax.Node) bool {
		statement, ok := node.(*syntax.Stmt)
		if !ok {
			return true
		}
		if command, ok := statement.Cmd.(*syntax.CallExpr); ok && len(command.Args) > 0 {
			call := Call{Required: required[command]}
			for _, word := range command.Args {
				call.Words = append(call.Words, unquote(script, word.Parts, false))
			}
			for _, redirect := range statement.Redirs {
				if redirect.Op == syntax.RdrOut || redirect.Op == syntax.AppOut {
					call.Outputs = append(call.Outputs, unquote(script, redirect.Word.Parts, false))
				}
			}
			calls = append(calls, expand(call)...)
		}
		return true
	})
	return calls
}

// expand looks into the script of sh -c "tsc && node ." and its like.
func expand(call Call) []Call {
	isShell := len(call.Words) == 3 && slices.Contains([]string{"sh", "bash"}, call.Words[0]) && call.Words[1] == "-c"
	if !isShell {
		return []Call{call}
	}
	inner := Parse(call.Words[2])
	for i := range inner {
		inner[i].Required = inner[i].Required && call.Required
	}
	return inner
}

// markRequired follows the exit status of a list, which is that of its last statement.
func markRequired(list []*syntax.Stmt, required map[*syntax.CallExpr]bool) {
	if len(list) == 0 {
		return
	}
	last := list[len(list)-1]
	if last.Negated || last.Background {
		return
	}
	switch command := last.Cmd.(type) {
	case *syntax.CallExpr:
		required[command] = true
	case *syntax.Subshell:
		markRequired(command.Stmts, required)
	case *syntax.Block:
		markRequired(command.Stmts, required)
	case *syntax.BinaryCmd:
		if command.Op == syntax.AndStmt {
			markRequired([]*syntax.Stmt{command.X}, required)
			markRequired([]*syntax.Stmt{command.Y}, required)
		}
	}
}

func unquote(script string, parts []syntax.WordPart, isQuoted bool) string {
	var text strings.Builder
	for _, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			text.WriteString(unescape(p.Value, isQuoted))
		case *syntax.SglQuoted:
			text.WriteString(p.Value)
		case *syntax.DblQuoted:
			text.WriteString(unquote(script, p.Parts, true))
		default:
			text.WriteString(script[part.Pos().Offset():part.End().Offset()])
		}
	}
	return text.String()
}

// unescape keeps the backslash of dist\index.js, which is a separator to whoever wrote it.
func unescape(text string, isQuoted bool) string {
	special := "\"\\$`"
	if !isQuoted {
		special += " '&|;()<>*?#"
	}
	var plain strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		plain.WriteByte(text[i])
	}
	return plain.String()
}
