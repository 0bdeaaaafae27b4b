// Package live starts a real MCP server and asks for its tools. Only the project's own measuring
// commands use it; the linter never starts anything.
package live

import (
	"bufio"
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/tsextract/entry"
)

// A Launch is what the real server is started with.
type Launch struct{ Env, Args []string }

// A Tool is one entry of tools/list.
type Tool struct {
	Name        string          `json:"name"`
	Description string          `json:"description"`
	InputSchema json.RawMessage `json:"inputSchema"`
}

const patience = 30 * time.Second

// Ask starts a package's command in namespaces of its own, with no network and an empty home, and lists
// its tools. The time is from its start to its answer.
func Ask(ctx context.Context, root string, launch Launch) ([]Tool, time.Duration, error) {
	command, err := commandOf(root)
	if err != nil {
		return nil, 0, err
	}
	home, err := os.MkdirTemp("", "accuracy-home")
	if err != nil {
		return nil, 0, err
	}
	defer func() { _ = os.RemoveAll(home) }() // the system clears what is left
	ctx, cancel := context.WithTimeout(ctx, patience)
	defer cancel()

	// The shell's empty line starts the clock, so that making the namespaces is not charged to the server.
	isolated := []string{"--map-root-user", "--net", "--pid", "--fork", "--kill-child", "sh", "-c", `echo; exec node "$@"`, "sh", command}
	server := exec.CommandContext(ctx, "unshare", append(isolated, launch.Args...)...)
	var complaints bytes.Buffer
	server.Dir, server.Stderr = home, &complaints
	server.Env = append([]string{"PATH=" + os.Getenv("PATH"), "HOME=" + home, "TMPDIR=" + home}, launch.Env...)
	requests, _ := server.StdinPipe() // these fail only on a command that has started
	replies, _ := server.StdoutPipe()
	if err := server.Start(); err != nil {
		return nil, 0, err
	}
	_, _ = replies.Read(make([]byte, 1)) // if it fails, so does the first request
	start := time.Now()
	tools, err := listTools(requests, replies)
	elapsed := time.Since(start)
	cancel()
	_ = server.Wait() // it was killed
	if err != nil {
		return nil, 0, fmt.Errorf("%w\n%s", err, complaints.Bytes())
	}
	return tools, elapsed, nil
}

func commandOf(root string) (string, error) {
	fsys, err := files.OnDisk(root, nil)
	if err != nil {
		return "", err
	}
	return filepath.Join(root, append(entry.OfServer(fsys), entry.Entry{Path: "index.js"})[0].Path), nil
}

// listTools is a client with no capabilities that calls no tool.
func listTools(requests io.Writer, replies io.Reader) ([]Tool, error) {
	send, lines := json.NewEncoder(requests), bufio.NewReader(replies)
	call := func(id int, method string, params, result any) error {
		if err := send.Encode(map[string]any{"jsonrpc": "2.0", "id": id, "method": method, "params": params}); err != nil {
			return err
		}
		for {
			line, err := lines.ReadBytes('\n')
			if err != nil {
				return errors.New("the server ended without an answer to " + method)
			}
			var reply struct {
				ID            int
				Method        string
				Result, Error json.RawMessage
			}
			switch {
			case json.Unmarshal(line, &reply) != nil, reply.ID != id, reply.Method != "": // a log line, or a message of its own
			case reply.Error != nil:
				return fmt.Errorf("%s failed: %s", method, reply.Error)
			default:
				return json.Unmarshal(reply.Result, result)
			}
		}
	}
	hello := `{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"accuracy","version":"1.0.0"}}`
	if err := call(1, "initialize", json.RawMessage(hello), &struct{}{}); err != nil {
		return nil, err
	}
	if err := send.Encode(map[string]any{"jsonrpc": "2.0", "method": "notifications/initialized"}); err != nil {
		return nil, err
	}
	var tools []Tool
	for id, params := 2, map[string]string{}; ; id++ {
		var page struct {
			Tools      []Tool
			NextCursor string
		}
		if err := call(id, "tools/list", params, &page); err != nil {
			return nil, err
		}
		tools = append(tools, page.Tools...)
		if page.NextCursor == "" {
			return tools, nil
		}
		params["cursor"] = page.NextCursor
	}
}
