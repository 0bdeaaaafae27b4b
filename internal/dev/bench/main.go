//go:build linux && measure

// Command bench times weavetab-lint beside Node and oxlint, as whole processes in alternating runs, and prints
// the table of docs/performance.md. Run it from the root of the repository:
//
//	go run -tags measure ./internal/dev/bench [-seed N] [-only PATTERN] [-time DURATION] [-dir FOLDER] [-checkouts GLOB] [SERVER...]
//
// It needs Linux, node and npm; put the fastest Node at hand first on PATH.
// Each SERVER is the folder of an installed MCP server, followed, as one
// word, by any NAME=VALUE and arguments that it needs. Servers are really started, with the network off.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"time"
)

type options struct {
	seed                 uint64
	only, dir, checkouts string
	duration             time.Duration
}

func main() {
	log.SetFlags(0)
	var chosen options
	flag.Uint64Var(&chosen.seed, "seed", 1, "what the plugins are generated from")
	flag.StringVar(&chosen.only, "only", "", "run the rows whose title matches this `pattern`")
	flag.DurationVar(&chosen.duration, "time", 3*time.Second, "how long to repeat each row")
	flag.StringVar(&chosen.dir, "dir", "", "generate in this `folder` and keep it, in place of a temporary one")
	flag.StringVar(&chosen.checkouts, "checkouts", "", "also lint the repositories that match this `glob`, beside oxlint")
	flag.Parse()
	if err := run(chosen, flag.Args()); err != nil {
		log.Fatal(err)
	}
}

func run(chosen options, servers []string) error {
	wanted, err := regexp.Compile(chosen.only)
	if err != nil {
		return err
	}
	repositories, err := filepath.Glob(chosen.checkouts)
	if err != nil {
		return err
	}
	dir := chosen.dir
	if dir == "" {
		if dir, err = os.MkdirTemp("", "bench"); err != nil {
			return err
		}
		defer func() { _ = os.RemoveAll(dir) }() // the system clears what is left
	}
	w, err := newWorkshop(dir, chosen.seed)
	if err != nil {
		return err
	}
	fmt.Print("| Work | Time | Peak memory | Beside | Time | Ratio |\n|---|--:|--:|---|--:|--:|\n")
	groups := map[string][]verdict{}
	for _, r := range w.rows(repositories, servers) {
		if !wanted.MatchString(r.title) {
			continue
		}
		result, err := r.print(chosen.duration)
		if err != nil {
			return fmt.Errorf("%s: %w", r.title, err)
		}
		if r.group != "" {
			groups[r.group] = append(groups[r.group], result)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(groups)) {
		printGroup(name, groups[name])
	}
	return nil
}

func printGroup(name string, rows []verdict) {
	slices.SortFunc(rows, func(a, b verdict) int { return cmp.Compare(a.speedup, b.speedup) })
	largest := slices.MaxFunc(rows, func(a, b verdict) int { return cmp.Compare(a.peak, b.peak) })
	fmt.Printf("\n%s: %d, at a median speed of %.2fx and a worst of %.2fx, in at most %d MiB\n",
		name, len(rows), rows[len(rows)/2].speedup, rows[0].speedup, largest.peak>>20)
}
