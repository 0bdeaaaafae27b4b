// Package early starts the first worker, once imported, while this program's libraries are still
// being initialised. The worker has the same libraries to initialise, and that is a large part of
// the time that a small lint takes, so the two had better do it side by side. In the worker, it
// readies the heap before those libraries use it.
package early

import "github.com/weavetab-lint/weavetab-lint/internal/engine/worker/spawn"

func init() {
	if spawn.IsWorker() {
		useHugePages()
	} else {
		spawn.Ahead()
	}
}
