//go:build linux && measure

package main

import (
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"

	"github.com/evanw/esbuild/pkg/api"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/synth"
)

//go:embed load.mjs
var loader string

// The SDK is not in a public registry. This does less than it does, which can only help Node.
var sdk = map[string]string{
	"package.json": `{"name": "@weavetab/sdk", "version": "2.6.4", "type": "module", "exports": "./index.js"}`,
	"index.js":     `export { z } from "zod"; export const definePlugin = (plugin) => plugin, defineTool = (tool) => tool;`,
}

const (
	zod    = "zod@3.25.76" // the SDK's own
	oxlint = "oxlint@1.100.0"
)

var succeeds, finds = []int{0}, []int{1}

// A workshop is the folder that holds the linter, Node's dependencies and the generated plugins.
type workshop struct {
	dir  string
	seed uint64
}

func newWorkshop(dir string, seed uint64) (*workshop, error) {
	dir, err := filepath.Abs(dir)
	if err != nil {
		return nil, err
	}
	w := &workshop{dir, seed}
	build := exec.Command("go", "build", "-o", w.path("weavetab-lint"), "./cmd/weavetab-lint")
	build.Env = append(os.Environ(), "CGO_ENABLED=0") // as releases are built
	install := exec.Command("npm", "install", "--prefix", dir, "--no-save", "--ignore-scripts", "--no-audit", "--no-fund", zod, oxlint)
	for _, command := range []*exec.Cmd{build, install} {
		if output, err := command.CombinedOutput(); err != nil {
			return nil, fmt.Errorf("%s: %w\n%s", command, err, output)
		}
	}
	return w, errors.Join(write(w.path("node_modules/@weavetab/sdk"), sdk), write(dir, map[string]string{"load.mjs": loader, "oxlintrc.json": "{}"}))
}

func (w *workshop) path(name string) string { return filepath.Join(w.dir, name) }

// lint is a trial of the linter.
func (w *workshop) lint(statuses []int, arguments ...string) trial {
	return process(statuses, w.path("weavetab-lint"), arguments...)
}

// load is a trial of Node, which fails unless the plugin registers that many tools.
func (w *workshop) load(plugin string, tools int) trial {
	return process(succeeds, "node", w.path("load.mjs"), filepath.Join(plugin, "dist/index.js"), strconv.Itoa(tools))
}

// generate writes a plugin and builds it into one file, which is the form that Node loads fastest.
func (w *workshop) generate(name string, plugin synth.Plugin) (string, error) {
	dir := w.path(name)
	plugin.Seed += w.seed << 16
	if err := errors.Join(os.RemoveAll(dir), write(dir, plugin.Files())); err != nil {
		return "", err
	}
	result := api.Build(api.BuildOptions{
		AbsWorkingDir: dir, EntryPoints: []string{synth.Entry}, Outfile: "dist/index.js", Write: true,
		Bundle: true, Packages: api.PackagesExternal, Format: api.FormatESModule, Platform: api.PlatformNode,
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("%s does not build: %s", name, result.Errors[0].Text)
	}
	return dir, nil
}

// monorepo writes a workspace of 20 servers with 40 tools each, and returns its folder and that of one server.
func (w *workshop) monorepo() (root, server string, err error) {
	root = w.path("monorepo")
	repository := synth.Monorepo{Seed: w.seed, Servers: 20, Tools: 40}
	return root, filepath.Join(root, repository.Server(0)), errors.Join(os.RemoveAll(root), write(root, repository.Files()))
}

func write(dir string, files map[string]string) error {
	for name, text := range files {
		name = filepath.Join(dir, name)
		if err := errors.Join(os.MkdirAll(filepath.Dir(name), 0o755), os.WriteFile(name, []byte(text), 0o644)); err != nil {
			return err
		}
	}
	return nil
}
