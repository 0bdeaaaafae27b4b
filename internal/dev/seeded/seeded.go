// Package seeded runs property tests on the same cases every time, so that a failure is never luck.
// RAPID_SEED=N draws other ones, and RAPID_SEED=0 new ones on each run.
package seeded

import (
	"cmp"
	"flag"
	"math/rand/v2"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// quickChecks is how many cases a property gets without the build tag "long". With it, rapid draws 100.
const quickChecks = "20"

func init() {
	if os.Getenv("RAPID_SEED") == "" {
		set("rapid.seed", "1")
	}
	if os.Getenv("RAPID_CHECKS") == "" && !Long {
		set("rapid.checks", quickChecks)
	}
}

func set(name, value string) {
	if err := flag.Set(name, value); err != nil {
		panic(err)
	}
}

// Check is rapid.Check.
func Check(t *testing.T, property func(*rapid.T)) {
	t.Helper()
	rapid.Check(t, property)
}

// Random is for a test that cannot be replayed to shrink a failure, such as one of a running process.
func Random(t *testing.T) *rand.Rand {
	t.Helper()
	seed, err := strconv.ParseUint(cmp.Or(os.Getenv("RAPID_SEED"), "1"), 10, 64)
	if err != nil {
		t.Fatal(err)
	}
	seed = cmp.Or(seed, rand.Uint64())
	t.Logf("RAPID_SEED=%d", seed)
	return rand.New(rand.NewPCG(seed, seed))
}
