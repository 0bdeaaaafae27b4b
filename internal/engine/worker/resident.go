package worker

import (
	"context"
	"fmt"
	"os"
	"time"
)

// guardResidentMemory calls exceeded if a child fills too much memory before ctx ends. It backs up
// the child's watchdog, which the Go runtime holds still while a huge string is being copied, and
// does nothing where there is no /proc.
func guardResidentMemory(ctx context.Context, pid int, exceeded func()) {
	ticker := time.NewTicker(pollInterval)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-ticker.C:
		}
		statm, err := os.ReadFile(fmt.Sprintf("/proc/%d/statm", pid))
		if err != nil {
			return
		}
		var size, resident int // pages
		if _, err := fmt.Sscan(string(statm), &size, &resident); err == nil && resident*os.Getpagesize() > maxMemory-memoryMargin {
			exceeded()
			return
		}
	}
}
