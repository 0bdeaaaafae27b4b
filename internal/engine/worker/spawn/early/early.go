// Package early starts the first worker, once imported, while this program's libraries are still
// being initialised. The worker has the same libraries to initialise, and that is a large part of
// the time that a small lint takes, so the two had better do it side by side. In both, it readies
// the heap before those libraries fill it.
package early

import (
	"runtime/debug"

	"github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"
	_ "github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn/early/ahead" // starts the worker
)

// parentGCPercent puts the first collection at 8 MiB. The libraries alone fill the default of 4.
const parentGCPercent = 200

func init() {
	if !spawn.IsWorker() {
		debug.SetGCPercent(parentGCPercent)
	}
}
