package ahead

import (
	"runtime"
	"syscall"
)

// hugeHeap is in bytes, and covers all but the largest lints.
const hugeHeap = 444 << 20

// useHugePages spares a young process most of its page faults, which take a quarter of its time. Many
// systems give huge pages only on request, and Go's runtime makes none. The advice outlives the slice:
// once that is collected, the heap grows into its place. Nothing is resident until it is used.
func useHugePages() {
	var system syscall.Sysinfo_t
	_ = syscall.Sysinfo(&system) // if it fails, nothing is asked for
	// A small machine would refuse to promise so much.
	size := min(hugeHeap, uint64(system.Totalram)*uint64(system.Unit)/8) //nolint:unconvert // it has 32 bits on some processors
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)       // it is only advice
	runtime.GC()
}
