// Package ahead is the part of package early that comes first. It imports next to nothing, so that it is
// initialised before the large libraries are.
package ahead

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
