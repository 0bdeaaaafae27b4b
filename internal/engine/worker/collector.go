package worker

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

// Sizes of the heap, in bytes.
const (
	smallestHeap = 4 << 20 // the runtime scales GOGC from this at least
	// minGarbage may be allocated between collections however little is live. A small lint ends before the first.
	minGarbage = 64 << 20
	// heapPerByte is what a lint keeps for each byte that it reads.
	heapPerByte = 100
	// frugalHeap keeps the process under 500 MiB, unless nearly that much is live.
	frugalHeap = 420 << 20
)

// heapGoal returns the size at which to collect next. While a bundle is parsed nearly all stays live, so
// that is put off until the heap has the size that such input needs. It stays frugal for as long as that
// leaves room to work in.
func heapGoal(live, read uint64) uint64 {
	if live*8/7 > frugalHeap {
		return live * 3 / 2
	}
	return min(max(read*heapPerByte, live*2, live+minGarbage), frugalHeap)
}

// paceCollector suits GOGC to a lint that has read that many bytes.
func paceCollector(read uint64) {
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/gc/gogc:percent"}}
	metrics.Read(samples)
	live := max(samples[0].Value.Uint64(), smallestHeap)
	if percent := 100 * (heapGoal(live, read) - live) / live; percent != samples[1].Value.Uint64() {
		debug.SetGCPercent(int(percent))
	}
}

// idleTime is longer than the gap between the packages of one run, and shorter than that between keystrokes.
const idleTime = 10 * time.Millisecond

// next waits for a request. If none comes at once, it collects the garbage of the last lint, which would
// otherwise slow down the next.
func next(requests <-chan Request) Request {
	select {
	case request := <-requests:
		return request
	case <-time.After(idleTime):
		go runtime.GC()
		return <-requests
	}
}
