//go:build measure

// Command accuracy measures how well the linter recovers a published MCP server's tools. It installs the
// package with its scripts ignored, asks the real server with the network off, and compares.
//
//	go run -tags measure ./internal/dev/accuracy [-env NAME=VALUE]... [-dir FOLDER] name@version [server arguments]
//
// It runs other people's code, and needs Linux, unshare, node and npm. The exit status is 1 when the
// answers differ, and 2 when there is no answer to compare with.
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/live"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker"
)

func main() {
	worker.ServeIfChild()
	var launch live.Launch
	flag.Func("env", "a `NAME=VALUE` that the real server needs; the linter does not get it", func(pair string) error {
		launch.Env = append(launch.Env, pair)
		return nil
	})
	dir := flag.String("dir", "", "install in this `folder` and keep it, in place of a temporary one")
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}
	launch.Args = flag.Args()[1:]
	result, err := measure(context.Background(), flag.Arg(0), *dir, launch)
	if err != nil {
		fmt.Fprintf(os.Stderr, "%s: %v\n", flag.Arg(0), err)
		os.Exit(2)
	}
	fmt.Printf("%s: %s", flag.Arg(0), result)
	if !result.isExact() {
		os.Exit(1)
	}
}

func measure(ctx context.Context, spec, dir string, launch live.Launch) (score, error) {
	if dir == "" {
		temporary, err := os.MkdirTemp("", "accuracy")
		if err != nil {
			return score{}, err
		}
		defer func() { _ = os.RemoveAll(temporary) }() // the system clears what is left
		dir = temporary
	}
	root, err := install(ctx, spec, dir)
	if err != nil {
		return score{}, err
	}
	truth, _, err := live.Ask(ctx, root, launch)
	if err != nil {
		return score{}, err
	}
	pool := worker.NewPool(1)
	defer pool.Close()
	linted, err := pool.Lint(ctx, worker.Request{Path: root, Task: worker.List})
	if err != nil { // which leaves nothing found, and is scored as such
		fmt.Fprintln(os.Stderr, err)
	}
	return compare(truth, linted.Inventory), nil
}

// install returns the folder of the installed package.
func install(ctx context.Context, spec, dir string) (string, error) {
	at := strings.LastIndex(spec, "@")
	if at <= 0 {
		return "", errors.New("give a version, as in name@1.2.3")
	}
	npm := exec.CommandContext(ctx, "npm", "install", "--prefix", dir, "--ignore-scripts", "--no-audit", "--no-fund", "--loglevel=error", "--", spec)
	if output, err := npm.CombinedOutput(); err != nil {
		return "", fmt.Errorf("npm install: %w\n%s", err, output)
	}
	return filepath.Abs(filepath.Join(dir, "node_modules", spec[:at]))
}
