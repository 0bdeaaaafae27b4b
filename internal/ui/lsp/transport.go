package lsp

import (
	"context"
	"errors"
	"os"
	"syscall"
	"time"

	"go.lsp.dev/jsonrpc2"
)

// A tolerantStream answers a malformed message with an error and reads on. Its frame was whole, so the next can be found.
type tolerantStream struct{ jsonrpc2.Stream }

func (t tolerantStream) Read(ctx context.Context) (jsonrpc2.Message, int64, error) {
	for {
		message, size, err := t.Stream.Read(ctx)
		if !errors.Is(err, jsonrpc2.ErrParse) && !errors.Is(err, jsonrpc2.ErrInvalidRequest) {
			return message, size, err
		}
		if _, err := t.Write(ctx, jsonrpc2.NewResponse(jsonrpc2.ID{}, nil, err)); err != nil {
			return nil, 0, err
		}
	}
}

// endWith ends the session when a process ends. One that cannot be seen at first, as from inside a container, is not watched.
func (s *server) endWith(pid int) {
	if pid <= 0 || hasEnded(pid) {
		return
	}
	go func() {
		for ticks := time.Tick(time.Second); !hasEnded(pid); {
			select {
			case <-ticks:
			case <-s.ctx.Done():
				return
			}
		}
		s.exit()
	}()
}

func hasEnded(pid int) bool {
	process, err := os.FindProcess(pid) // which fails only on Windows
	if err != nil {
		return true
	}
	defer func() { _ = process.Release() }()
	return errors.Is(process.Signal(syscall.Signal(0)), os.ErrProcessDone)
}
