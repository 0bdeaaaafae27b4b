//go:build unix

package worker

import (
	"syscall"
	"time"
)

// processorTime returns how long this process has run, in user and in system mode.
func processorTime() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on a bad argument
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
