// Package lint embeds weavetab-lint in a Go program.
package lint
