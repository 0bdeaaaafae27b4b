//go:build linux && measure

// Command bench times weavetab-lint beside Node and oxlint, as whole processes in alternating runs, and prints
// the table of docs/performance.md. Run it from the root of the repository:
//
//	go run -tags measure ./internal/dev/bench [-seed N] [-only PATTERN] [-dir FOLDER] [-checkouts GLOB] [SERVER...]
//
// It needs Linux, node and npm; put the fastest Node at hand first on PATH.
// Each SERVER is the folder of an installed MCP server, followed, as one
// word, by any NAME=VALUE and arguments that it needs. Servers are really started, with the network off.
package main

import (
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
)

func main() {
	log.SetFlags(0)
	seed := flag.Uint64("seed", 1, "what the plugins are generated from")
	only := flag.String("only", "", "run the rows whose title matches this `pattern`")
	dir := flag.String("dir", "", "generate in this `folder` and keep it, in place of a temporary one")
	checkouts := flag.String("checkouts", "", "also lint the repositories that match this `glob`, beside oxlint")
	flag.Parse()
	if err := run(*seed, *only, *dir, *checkouts, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(seed uint64, only, dir, checkouts string, servers []string) error {
	wanted, err := regexp.Compile(only)
	if err != nil {
		return err
	}
	repositories, err := filepath.Glob(checkouts)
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
	speedups := map[string][]float64{}
	for _, r := range w.rows(repositories, servers) {
		if !wanted.MatchString(r.title) {
			continue
		}
		speedup, err := r.print()
		if err != nil {
			return fmt.Errorf("%s: %w", r.title, err)
		}
		if r.group != "" {
			speedups[r.group] = append(speedups[r.group], speedup)
		}
	}
	for _, group := range slices.Sorted(maps.Keys(speedups)) {
		sorted := slices.Sorted(slices.Values(speedups[group]))
		fmt.Printf("\n%s: %d, at a median speed of %.2fx and a worst of %.2fx\n", group, len(sorted), sorted[len(sorted)/2], sorted[0])
	}
	return nil
}
