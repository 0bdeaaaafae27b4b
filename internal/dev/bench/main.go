//go:build linux

// Command bench times weavetab-lint beside Node, as whole processes in alternating runs, and prints
// the table of docs/performance.md. Run it from the root of the repository:
//
//	go run ./internal/dev/bench [-seed N] [-only PATTERN] [-dir FOLDER] [SERVER...]
//
// It needs Linux, node and npm. Each SERVER is the folder of an installed MCP server, followed, as one
// word, by any NAME=VALUE and arguments that it needs. Servers are really started, with the network off.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"regexp"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "what the plugins are generated from")
	only := flag.String("only", "", "run the rows whose title matches this `pattern`")
	dir := flag.String("dir", "", "generate in this `folder` and keep it, in place of a temporary one")
	flag.Parse()
	if err := run(*seed, *only, *dir, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, only, dir string, servers []string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	if dir == "" {
		if dir, err = os.MkdirTemp("", "bench"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	}
	w, err := newWorkshop(dir, seed)
	if err != nil {
		return err
	}
	fmt.Print("| Work | Time | Peak memory | Beside | Time | Ratio |\n|---|--:|--:|---|--:|--:|\n")
	for _, r := range w.rows(servers) {
		if !wanted.MatchString(r.title) {
			continue
		}
		if err := r.print(); err != nil {
			return fmt.Errorf("%s: %w", r.title, err)
		}
	}
	return nil
}
