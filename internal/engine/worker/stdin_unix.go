//go:build unix

package worker

import (
	"os"
	"syscall"
)

// requestPipe returns standard input in the mode that Go polls. A goroutine that blocks in a system call
// keeps its share of the cores for up to 10 ms, which is longer than most lints.
func requestPipe() *os.File {
	_ = syscall.SetNonblock(syscall.Stdin, true) // it works either way
	return os.NewFile(uintptr(syscall.Stdin), "requests")
}
