package worker

import (
	"context"
	"errors"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/engine/lint"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

func TestMain(m *testing.M) {
	ServeIfChild()
	os.Exit(m.Run())
}

// backtracks runs inside one call to the regular expression engine, where no interrupt reaches.
const backtracks = `/^(?=a)(a+)+$/.test("a".repeat(64) + "!"); export default {};`

// plugin returns a request for a package with one fault in its manifest, and code in a buffer.
func plugin(t *testing.T, code string) Request {
	request := Request{Path: linttest.Write(t, linttest.Files(t, model.Weavetab, rule.Example{"weavetab.json": `{"descripton": "A typo."}`}))}
	if code != "" {
		request.Buffers = map[string]string{"src/index.ts": code}
	}
	return request
}

func newPool(t *testing.T) *Pool {
	pool := NewPool(1)
	t.Cleanup(pool.Close)
	return pool
}

func expectSound(t *testing.T, pool *Pool) {
	t.Helper()
	if result, err := pool.Lint(t.Context(), plugin(t, "")); err != nil || len(result.Inventory.Tools) != 1 {
		t.Errorf("a sound package gives %v: %+v", err, result)
	}
}

func TestChildIsReusedAndReplaced(t *testing.T) {
	pool := newPool(t)
	current := func() *child {
		expectSound(t, pool)
		c := <-pool.idle
		pool.idle <- c
		return c
	}
	first := current()
	if current() != first {
		t.Error("the child was not reused")
	}
	first.kill()
	first.lastWords <- <-first.lastWords // waits for its death
	if current() == first {
		t.Error("the dead child was not replaced")
	}
}

func TestHostileCodeCostsOnlyItself(t *testing.T) {
	costsOnlyItself(t, map[string]string{
		"allocation": `const kept = []; for (;;) kept.push(new Uint8Array(2 ** 28));`,
		"nesting":    "export default " + strings.Repeat("[", 1_000_000),
	})
}

func costsOnlyItself(t *testing.T, hostile map[string]string) {
	for name, code := range hostile {
		t.Run(name, func(t *testing.T) {
			pool := newPool(t)
			result, err := pool.Lint(t.Context(), plugin(t, code))
			if err != nil || len(linttest.Only(result.Findings, "extract/limit")) != 1 || len(linttest.Only(result.Findings, "manifest/")) == 0 {
				t.Errorf("%v:\n%s", err, linttest.Describe(result.Findings))
			}
			expectSound(t, pool)
		})
	}
}

func TestCancellation(t *testing.T) {
	pool := newPool(t)
	ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
	defer cancel()
	if _, err := pool.Lint(ctx, plugin(t, backtracks)); !errors.Is(err, context.DeadlineExceeded) {
		t.Errorf("the error is %v", err)
	}
	expectSound(t, pool)
}

func TestBusyChildEndsWithItsParent(t *testing.T) {
	c, err := startChild()
	if err != nil {
		t.Fatal(err)
	}
	defer c.process.Stop()
	// A parent's death closes the pipe.
	if err := errors.Join(c.requests.send(plugin(t, backtracks)), c.process.Stdin.Close()); err != nil {
		t.Fatal(err)
	}
	if words := <-c.lastWords; words != "" {
		t.Errorf("it went on until: %s", words)
	}
}

func TestNothingToLint(t *testing.T) {
	if _, err := newPool(t).Lint(t.Context(), Request{Path: t.TempDir()}); !errors.Is(err, lint.ErrNothing) {
		t.Errorf("the error is %v", err)
	}
}

func TestAllowanceGrowsWithInput(t *testing.T) {
	for bytesRead, want := range map[int64]time.Duration{20_000: baseTime, 1 << 19: baseTime + timePerMiB/2, 5 << 20: baseTime + 5*timePerMiB, 1 << 30: maxTime} {
		if got := allowance(baseTime, bytesRead); got != want {
			t.Errorf("%d bytes get %s", bytesRead, got)
		}
	}
}

func TestCauseOfDeathShowsNoTrace(t *testing.T) {
	for words, want := range map[string]string{
		"runtime: goroutine stack exceeds 1-byte limit\nfatal error: stack overflow\n": tooDeep,
		"fatal error: runtime: out of memory\n\ngoroutine 1 [running]:\n":              outOfMemory,
		"panic: boom\n\ngoroutine 1 [running]:\n":                                      "the analysis crashed: boom",
	} {
		if got := causeOfDeath(words, "exit status 2"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}

func TestLintWithoutFlow(t *testing.T) {
	request := plugin(t, "")
	request.Options.Steps.Failed, request.Options.Steps.Cause = "flow", tooDeep
	result, err := newPool(t).Lint(t.Context(), request)
	if gaps := linttest.Only(result.Findings, "extract/"); err != nil || len(result.Inventory.Tools) != 1 || len(gaps) != 1 || !strings.HasSuffix(gaps[0].Message, tooDeep) {
		t.Errorf("%v:\n%s", err, linttest.Describe(result.Findings))
	}
}
