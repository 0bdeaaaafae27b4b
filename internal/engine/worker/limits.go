package worker

import (
	"fmt"
	"os"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract"
)

// The limits of one lint. Time is the processor's, so that a busy machine fails no sound package.
const (
	baseTime      = 3500 * time.Millisecond
	retryBaseTime = time.Second      // the second attempt leaves the code alone
	timePerMiB    = 3 * time.Second  // of files read; a bundle that builds a large library as it loads needs two
	maxTime       = 20 * time.Second // a real bundle of 13 MB needs 5
	// maxRunTime is the part of that in which the package's code runs. It does not grow with the files,
	// so padding buys such code nothing. The slowest real package that we know needs 1.5 s.
	maxRunTime  = 5 * time.Second
	maxWallTime = 5 * time.Minute // for a child that is blocked, and so uses no processor time

	maxMemory = 1 << 30 // bytes
	maxStack  = 128 << 20
)

const (
	pollInterval = 10 * time.Millisecond
	// memoryMargin is what a child can still touch between passing the mark and being stopped.
	memoryMargin = 96 << 20
	// maxThreads keeps a large machine's idle cores from spending the time limit on collections.
	maxThreads = 4
)

func limitRuntime() {
	debug.SetMaxStack(maxStack)
	debug.SetGCPercent(100 * minGarbage / smallestHeap) // until the watchdog paces the collector
	// This caps nothing, but makes the collector try hard before the watchdog steps in.
	debug.SetMemoryLimit(maxMemory * 3 / 4)
}

// A watchdog ends the process when one lint passes a limit.
type watchdog struct {
	files atomic.Pointer[files.FS] // nil until the package is open
	done  chan struct{}
	// isLate says that three quarters of the time are spent.
	isLate atomic.Bool
}

func startWatchdog(retry bool) *watchdog {
	base := baseTime
	if retry {
		base = retryBaseTime
	}
	dog := &watchdog{done: make(chan struct{})}
	go dog.watch(processorTime(), base)
	return dog
}

func (w *watchdog) stop() { close(w.done) }

func (w *watchdog) watch(started, base time.Duration) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
	}
	var running time.Duration // sampled: an interval counts whole if the code runs at its end
	for last := started; ; {
		select {
		case <-w.done:
			return
		case <-ticker.C:
		}
		metrics.Read(samples)
		total, released := samples[0].Value.Uint64(), samples[1].Value.Uint64()
		if total-released > maxMemory-memoryMargin {
			abort(outOfMemory)
		}
		now := processorTime()
		if tsextract.IsEvaluating() {
			running += now - last
		}
		last = now
		if running > maxRunTime {
			abort(fmt.Sprintf("the code ran for longer than the limit of %s of processor time", maxRunTime))
		}
		allowed := allowance(base, w.bytesRead())
		w.isLate.Store(now-started > allowed*3/4)
		if now-started > allowed {
			abort(fmt.Sprintf("the analysis did not end within the limit of %s of processor time", allowed))
		}
		paceCollector(uint64(w.bytesRead()))
	}
}

func (w *watchdog) bytesRead() int64 {
	if fsys := w.files.Load(); fsys != nil {
		return fsys.BytesRead()
	}
	return 0
}

func allowance(base time.Duration, bytesRead int64) time.Duration {
	return min(base+(time.Duration(bytesRead>>10)*timePerMiB/1024).Truncate(100*time.Millisecond), maxTime)
}

func abort(cause string) {
	fmt.Fprintln(os.Stderr, limitPrefix+cause)
	os.Exit(1)
}
