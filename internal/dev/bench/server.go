//go:build linux && measure

package main

import (
	"context"
	"path/filepath"
	"regexp"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/live"
)

var assignment = regexp.MustCompile(`^\w+=`)

// server takes a folder, followed by the variables and arguments that the real server needs.
func (w *workshop) server(description string) row {
	words := strings.Fields(description)
	var launch live.Launch
	for _, word := range words[1:] {
		if assignment.MatchString(word) {
			launch.Env = append(launch.Env, word)
		} else {
			launch.Args = append(launch.Args, word)
		}
	}
	_, name, _ := strings.Cut(words[0], "node_modules/")
	return row{title: "Server " + name, group: "Servers", beside: "it lists its tools", prepare: func() (trial, trial, error) {
		root, err := filepath.Abs(words[0])
		ask := func() (sample, error) {
			_, elapsed, err := live.Ask(context.Background(), root, launch)
			return sample{elapsed: elapsed}, err
		}
		return w.lint(append(succeeds, finds...), root), ask, err
	}}
}
