package worker

import (
	"context"
	"fmt"
	"os"
	"time"
)

// harmlessTime is too short for a process to fill its memory, and longer than most lints.
const harmlessTime = 50 * time.Millisecond

// guardResidentMemory calls exceeded if a child fills too much memory before ctx ends. It backs up
// the child's watchdog, which the Go runtime holds still while a huge string is being copied, and
// does nothing where there is no /proc.
func guardResidentMemory(ctx context.Context, pid int, exceeded func()) {
	select {
	case <-ctx.Done():
		return
	case <-time.After(harmlessTime):
	}
	statm, err := os.Open(fmt.Sprintf("/proc/%d/statm", pid))
	if err != nil {
		return
	}
	defer statm.Close()
	for ticks := time.Tick(pollInterval); ; {
		var size, resident int // pages
		var line [128]byte
		length, _ := statm.ReadAt(line[:], 0) // it ends early, and is empty once the child is gone
		if _, err := fmt.Sscan(string(line[:length]), &size, &resident); err != nil {
			return
		}
		if resident*os.Getpagesize() > maxMemory-memoryMargin {
			exceeded()
			return
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		}
	}
}
