package cli

import (
	"fmt"
	"os"
	"sync/atomic"
	"time"

	"github.com/fatih/color"
	"github.com/mattn/go-isatty"
)

// A progress counts finished packages on the terminal, once a run has gone on long enough to wonder.
type progress struct {
	finished atomic.Int64
	stop     func() // clears the line
}

func startProgress(total int) *progress {
	const delay, interval, clearLine = 700 * time.Millisecond, 100 * time.Millisecond, "\r\x1b[K"
	p := &progress{stop: func() {}}
	if !isatty.IsTerminal(os.Stderr.Fd()) || os.Getenv("TERM") == "dumb" {
		return p
	}
	stopped, cleared := make(chan struct{}), make(chan struct{})
	p.stop = func() { close(stopped); <-cleared }
	go func() {
		defer close(cleared)
		for started, wait := time.Now(), delay; ; wait = interval {
			select {
			case <-time.After(wait):
				fmt.Fprintf(color.Error, "%slinting: %d of %d done, %.0f s", clearLine, p.finished.Load(), total, time.Since(started).Seconds())
			case <-stopped:
				if wait != delay {
					fmt.Fprint(color.Error, clearLine)
				}
				return
			}
		}
	}()
	return p
}

func (p *progress) advance() { p.finished.Add(1) }
