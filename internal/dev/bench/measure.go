//go:build linux && measure

package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"runtime/debug"
	"slices"
	"syscall"
	"time"
)

// A sample is what one run cost.
type sample struct {
	elapsed time.Duration
	peak    int64 // bytes resident in the largest of its processes
}

// A trial makes one run.
type trial func() (sample, error)

// A row compares two trials.
type row struct {
	title, beside string
	prepare       func() (ours, theirs trial, err error)
	// isCost gives the ratio as how much longer ours takes, and not as how much faster it is.
	isCost bool
	// group names the rows of real inputs that are summed up together.
	group string
}

// wantsMore reports whether a row that is to last for some duration needs another run of each side. A median
// of three is not moved by the run that fills the page cache, which is lost in a run that fills the duration.
func wantsMore(runs int, elapsed, duration time.Duration) bool {
	const minRuns, maxRuns = 3, 101
	return runs < maxRuns && elapsed < duration || runs < minRuns && elapsed < time.Duration(runs)*duration
}

// A verdict is what a row adds to its group.
type verdict struct {
	speedup float64 // how many times as fast ours is
	peak    int64
}

// print measures a row for about that long.
func (r row) print(duration time.Duration) (verdict, error) {
	ours, theirs, err := r.prepare()
	if err != nil {
		return verdict{}, err
	}
	forgetPeak()
	var samples [2][]sample
	for runs, start := 0, time.Now(); runs == 0 || wantsMore(runs, time.Since(start), duration); runs++ {
		for side, run := range []trial{ours, theirs} {
			taken, err := run()
			if err != nil {
				return verdict{}, err
			}
			samples[side] = append(samples[side], taken)
		}
	}
	our, their := summarise(samples[0]), summarise(samples[1])
	speedup := float64(their.elapsed) / float64(our.elapsed)
	ratio := fmt.Sprintf("%.1fx faster", speedup)
	if r.isCost || our.elapsed > their.elapsed {
		ratio = fmt.Sprintf("%.1fx the time", 1/speedup)
	}
	peak := ""
	if our.peak > 0 {
		peak = fmt.Sprint(our.peak>>20, " MiB")
	}
	fmt.Printf("| %s | %.1f ms | %s | %s | %.1f ms | %s |\n",
		r.title, our.elapsed.Seconds()*1000, peak, r.beside, their.elapsed.Seconds()*1000, ratio)
	return verdict{speedup, our.peak}, nil
}

// summarise returns the median time and the highest peak.
func summarise(samples []sample) sample {
	slices.SortFunc(samples, func(a, b sample) int { return int(a.elapsed - b.elapsed) })
	summary := samples[len(samples)/2]
	for _, s := range samples {
		summary.peak = max(summary.peak, s.peak)
	}
	return summary
}

// forgetPeak shrinks this process, since Linux starts a child's peak at that of its parent.
func forgetPeak() {
	debug.FreeOSMemory()
	_ = os.WriteFile("/proc/self/clear_refs", []byte("5"), 0) // without it, peaks are only overstated
}

// process is a trial of a command that must end with one of the given statuses.
func process(statuses []int, name string, arguments ...string) trial {
	return processIn("", statuses, name, arguments...)
}

// processIn gives the command no variable but PATH: NODE_EXTRA_CA_CERTS alone doubles Node's start-up.
func processIn(dir string, statuses []int, name string, arguments ...string) trial {
	return func() (sample, error) {
		command := exec.Command(name, arguments...)
		command.Dir, command.Env = dir, []string{"PATH=" + os.Getenv("PATH")}
		var complaints bytes.Buffer
		command.Stderr = &complaints
		start := time.Now()
		err := command.Run()
		elapsed := time.Since(start)
		if !slices.Contains(statuses, command.ProcessState.ExitCode()) {
			return sample{}, fmt.Errorf("%s ended with status %d: %w\n%s", command, command.ProcessState.ExitCode(), err, &complaints)
		}
		return sample{elapsed, command.ProcessState.SysUsage().(*syscall.Rusage).Maxrss << 10}, nil
	}
}

// inTurn is a trial of several, one after another.
func inTurn(trials ...trial) trial {
	return func() (total sample, err error) {
		for _, run := range trials {
			taken, err := run()
			if err != nil {
				return sample{}, err
			}
			total = sample{total.elapsed + taken.elapsed, max(total.peak, taken.peak)}
		}
		return total, nil
	}
}
