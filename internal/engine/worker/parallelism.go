package worker

import "runtime"

// maxWorkers bounds the memory of a run, since each worker may take 1 GiB.
const maxWorkers = 8

// Parallelism returns the size of pool that suits this machine.
func Parallelism() int { return min(runtime.GOMAXPROCS(0), maxWorkers) }
