// Package early starts the first worker, once imported, while this program's libraries are still
// being initialised. The worker has the same libraries to initialise, and that is a large part of
// the time that a small lint takes, so the two had better do it side by side. In both, it readies
// the heap before those libraries use it.
package early

import (
	"runtime"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
)

func init() {
	runtime.MemProfileRate = 0 // goja links the profiler in, which turns sampling on
	if spawn.IsWorker() {
		useHugePages()
	} else {
		spawn.Ahead()
	}
}
