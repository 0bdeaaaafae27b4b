//go:build linux && measure

package main

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/synth"
)

const nodeLoads, plainLint = "Node loads it", "its plain lint"

func (w *workshop) rows(checkouts, servers []string) []row {
	rows := slices.Concat(
		[]row{w.onePlugin(5), w.onePlugin(40), w.onePlugin(400), w.growth(400, 4000), w.manyPlugins(50), w.manyPlugins(500), w.editor(40)},
		[]row{w.editorInMonorepo(), w.configuration()},
		w.otherCommands(40),
		w.otherCommands(400),
	)
	for _, checkout := range checkouts {
		rows = append(rows, w.checkout(checkout))
	}
	for _, server := range servers {
		rows = append(rows, w.server(server))
	}
	return rows
}

func (w *workshop) sound(tools int) (string, error) {
	return w.generate(fmt.Sprint("sound-", tools), synth.Plugin{Tools: tools})
}

func (w *workshop) onePlugin(tools int) row {
	return row{title: fmt.Sprintf("Lint, %d tools", tools), beside: nodeLoads, prepare: func() (trial, trial, error) {
		dir, err := w.sound(tools)
		return w.lint(succeeds, dir), w.load(dir, tools), err
	}}
}

func (w *workshop) growth(few, many int) row {
	return row{title: fmt.Sprintf("Lint, %d tools", many), beside: fmt.Sprint(few, " tools"), isCost: true, prepare: func() (trial, trial, error) {
		small, smallErr := w.sound(few)
		large, largeErr := w.sound(many)
		return w.lint(succeeds, large), w.lint(succeeds, small), errors.Join(smallErr, largeErr)
	}}
}

// manyPlugins have from 1 to 20 tools each; the public ones have 1 to 6.
func (w *workshop) manyPlugins(count int) row {
	return row{title: fmt.Sprintf("Lint, %d plugins", count), beside: "Node loads each", prepare: func() (trial, trial, error) {
		tree := fmt.Sprint("tree-", count)
		var loads []trial
		for i := range count {
			plugin := synth.Plugin{Seed: uint64(i), Tools: 1 + i%20}
			dir, err := w.generate(filepath.Join(tree, fmt.Sprint("plugin-", i)), plugin)
			if err != nil {
				return nil, nil, err
			}
			loads = append(loads, w.load(dir, plugin.Tools))
		}
		return w.lint(succeeds, "--strict", w.path(tree)), inTurn(loads...), nil
	}}
}

// checkout sets a repository's lint beside oxlint's default rules, whatever the repository configures.
func (w *workshop) checkout(dir string) row {
	return row{title: "Checkout " + filepath.Base(dir), group: "Checkouts", beside: "`oxlint`", prepare: func() (trial, trial, error) {
		ends := []int{0, 1, 2} // 2 when there is nothing to lint, and both still read the tree
		return processIn(dir, ends, w.path("weavetab-lint")),
			processIn(dir, ends[:2], w.path("node_modules/.bin/oxlint"), "--config", w.path("oxlintrc.json"), "--disable-nested-config"), nil
	}}
}

// configuration sets the lint of a client's configuration beside that of the one server that it starts.
func (w *workshop) configuration() row {
	return row{title: "A client's configuration, 40 tools", beside: "its server's plain lint", isCost: true, prepare: func() (trial, trial, error) {
		_, server, err := w.monorepo()
		if err != nil {
			return nil, nil, err
		}
		const name = "client/.mcp.json"
		text := fmt.Sprintf(`{"mcpServers": {"records": {"command": "node", "args": [%q]}}}`, filepath.Join(server, synth.Entry))
		return w.lint(succeeds, w.path(name)), w.lint(succeeds, server), write(w.dir, map[string]string{name: text})
	}}
}

// otherCommands compares each with the plain lint of the same input.
func (w *workshop) otherCommands(tools int) []row {
	variant := func(title string, faulty bool, ours func(dir string) (trial, error)) row {
		return row{title: fmt.Sprintf("%s, %d tools", title, tools), beside: plainLint, isCost: true, prepare: func() (trial, trial, error) {
			dir, err := w.sound(tools)
			plain := w.lint(succeeds, dir)
			if faulty {
				dir, err = w.generate(fmt.Sprint("faulty-", tools), synth.Plugin{Tools: tools, Faulty: true})
				plain = w.lint(finds, dir)
			}
			if err != nil {
				return nil, nil, err
			}
			run, err := ours(dir)
			return run, plain, err
		}}
	}
	return []row{
		variant("`inspect`", false, func(dir string) (trial, error) { return w.lint(succeeds, "inspect", dir), nil }),
		variant("`--publish`", false, func(dir string) (trial, error) { return w.lint(succeeds, "--publish", dir), nil }),
		variant("A tarball", false, func(dir string) (trial, error) {
			_, err := process(succeeds, "tar", "-czf", dir+".tgz", "-C", dir, "--transform", "s,^,package/,", "package.json", "weavetab.json", "README.md", "dist")()
			return w.lint(succeeds, dir+".tgz"), err
		}),
		variant("`diff` of two", false, func(dir string) (trial, error) {
			newer, err := w.generate(fmt.Sprint("newer-", tools), synth.Plugin{Seed: 1, Tools: tools})
			return w.lint(finds, "diff", dir, newer), err
		}),
		variant("`diff` with a snapshot", false, func(dir string) (trial, error) {
			_, err := w.lint(succeeds, "inspect", "--format", "json", "--output", dir+".json", dir)()
			return w.lint(succeeds, "diff", dir+".json", dir), err
		}),
		variant("`--policy`", false, func(dir string) (trial, error) {
			err := write(w.dir, map[string]string{"policy.json": `{"allow": {"programs": []}}`})
			return w.lint(append(succeeds, finds...), "--policy", w.path("policy.json"), dir), err
		}),
		variant("HTML", false, func(dir string) (trial, error) { return w.lint(succeeds, "--format", "html", dir), nil }),
		variant("SARIF", true, func(dir string) (trial, error) { return w.lint(finds, "--format", "sarif", dir), nil }),
		variant("`--fix`", true, func(dir string) (trial, error) {
			fresh := inTurn(process(succeeds, "rm", "-rf", dir+"-fixed"), process(succeeds, "cp", "-r", dir, dir+"-fixed"))
			return func() (sample, error) {
				if _, err := fresh(); err != nil {
					return sample{}, err
				}
				return w.lint(finds, "--fix", dir+"-fixed")()
			}, nil
		}),
	}
}
