package atomicfile

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"path/filepath"
	"strings"
	"syscall"
)

// maxLinks is how many links Linux follows in one path.
const maxLinks = 40

// ErrLeavesCheckout is the reason for refusing a link, which whoever wrote the checkout may have put there.
var ErrLeavesCheckout = errors.New("a link leads out of the checkout")

// An Output is a file that the user has named for a report or a baseline.
type Output struct {
	Name string
	// Checkout returns the folder that a link in dir may not leave, or "" if it may lead anywhere.
	Checkout func(dir string) string
	// MayReplace is asked about what the file holds now, unless that is blank.
	MayReplace func(old []byte) error
}

// Write creates or replaces a file, or writes to a pipe or a terminal.
func (o Output) Write(data []byte) error {
	write, err := o.writer()
	if err != nil {
		return err
	}
	return write(data)
}

// Check returns the reason for which Write would refuse, and changes nothing.
func (o Output) Check() error {
	_, err := o.writer()
	return err
}

func (o Output) writer() (func(data []byte) error, error) {
	// Opening these again would give the file behind them a second offset, and fails on a socket.
	if stream := map[string]*os.File{"/dev/stdout": os.Stdout, "/dev/stderr": os.Stderr}[o.Name]; stream != nil {
		return func(data []byte) error { _, err := stream.Write(data); return err }, nil
	}
	if isDescriptor(o.Name) {
		return func(data []byte) error { return appendTo(o.Name, data) }, nil
	}
	target, err := o.Target()
	if err != nil {
		return nil, err
	}
	info, err := os.Stat(target)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		_, err = os.Stat(filepath.Dir(target))
	case err != nil:
	case info.Mode()&(fs.ModeNamedPipe|fs.ModeCharDevice) != 0:
		return func(data []byte) error { return appendTo(target, data) }, nil
	default:
		if err = replaceable(info); err == nil {
			err = o.checkContent(target)
		}
	}
	return func(data []byte) error { return replace(target, data) }, err
}

// Target returns the absolute name of the file, which need not exist, with links resolved.
func (o Output) Target() (string, error) {
	here, err := os.Getwd()
	if err == nil {
		here, err = filepath.EvalSymlinks(here) // the user's own way into the checkout
	}
	if err != nil {
		return "", err
	}
	links := 0
	return o.resolve(here, o.Name, &links)
}

// resolve follows name from dir, which has no link in it, one step at a time.
func (o Output) resolve(dir, name string, links *int) (string, error) {
	if filepath.IsAbs(name) {
		volume := filepath.VolumeName(name)
		dir, name = volume+string(filepath.Separator), name[len(volume):]
	}
	for step := range strings.SplitSeq(filepath.ToSlash(name), "/") {
		next := filepath.Join(dir, step)
		if written, err := os.Readlink(next); err == nil {
			*links++
			if *links > maxLinks {
				return "", errors.New("its links lead in a circle")
			}
			if next, err = o.resolve(dir, written, links); err != nil {
				return "", err
			}
			if checkout := o.Checkout(dir); checkout != "" && !holds(checkout, next) {
				return "", fmt.Errorf("%w; name the file that it leads to, if that is meant", ErrLeavesCheckout)
			}
		}
		dir = next
	}
	return dir, nil
}

// holds leaves out .git, whose hooks and configuration are no part of what was checked out.
func holds(checkout, name string) bool {
	within, err := filepath.Rel(checkout, name)
	first, _, _ := strings.Cut(filepath.ToSlash(within), "/")
	return err == nil && filepath.IsLocal(within) && first != ".git"
}

// isDescriptor reports whether a name stands for a file that the caller has opened, as >(jq .) does.
func isDescriptor(name string) bool {
	dir := filepath.Dir(name)
	return dir == "/dev/fd" || dir == "/proc/self/fd"
}

func (o Output) checkContent(target string) error {
	old, err := os.ReadFile(target)
	if err != nil || len(bytes.TrimSpace(old)) == 0 {
		return err
	}
	return o.MayReplace(old)
}

func appendTo(name string, data []byte) error {
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = file.Write(data)
	return errors.Join(err, file.Close())
}

func replace(target string, data []byte) error {
	root, err := os.OpenRoot(filepath.Dir(target))
	if err != nil {
		return err
	}
	defer root.Close()
	// An interruption waits for the write, which would otherwise leave its temporary file.
	interrupts := make(chan os.Signal, 1)
	signal.Notify(interrupts, os.Interrupt, syscall.SIGTERM)
	defer signal.Stop(interrupts)
	staged, err := Stage(root, filepath.Base(target), data)
	if err != nil {
		return err
	}
	defer staged.Discard()
	if len(interrupts) > 0 {
		return errors.New("interrupted")
	}
	return staged.Commit()
}
