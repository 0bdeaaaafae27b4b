package early

import (
	"runtime"
	"syscall"
)

// hugeHeap is in bytes, and covers the lint of an ordinary package.
const hugeHeap = 60 << 20

// useHugePages spares a young process most of its page faults, which take a quarter of its time. Many
// systems give huge pages only on request, and Go's runtime makes none. The advice outlives the slice:
// once that is collected, the heap grows into its place. Nothing is resident until it is used.
func useHugePages() {
	_ = syscall.Madvise(make([]byte, hugeHeap), syscall.MADV_HUGEPAGE) // it is only advice
	runtime.GC()
}
