//go:build browser

package report

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"
)

// A browserTab is a page of a headless Chromium, driven over the DevTools protocol's pipe.
type browserTab struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	session string
	lastID  int
	// events are the protocol's notifications so far, as JSON.
	events []string
}

func openTab(t *testing.T) *browserTab {
	t.Helper()
	commands, to, errIn := os.Pipe()
	from, answers, errOut := os.Pipe()
	if err := errors.Join(errIn, errOut); err != nil {
		t.Fatal(err)
	}
	// Chromium's sandbox does not start as root, as in a container. It is shown only this test's pages.
	browser := exec.Command("chromium", "--headless", "--no-sandbox", "--disable-gpu", "--disable-background-networking", "--no-first-run",
		"--remote-debugging-pipe", "--window-size=1200,800", "--user-data-dir="+t.TempDir())
	browser.ExtraFiles = []*os.File{commands, answers}
	if err := errors.Join(browser.Start(), commands.Close(), answers.Close(), from.SetReadDeadline(time.Now().Add(5*time.Minute))); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		to.Close() // which ends it
		_ = browser.Wait()
		from.Close()
	})
	b := &browserTab{t: t, to: to, from: bufio.NewReader(from)}
	var target struct{ TargetID, SessionID string }
	b.call("Target.createTarget", params{"url": "about:blank"}, &target)
	b.call("Target.attachToTarget", params{"targetId": target.TargetID, "flatten": true}, &target)
	b.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.call(domain+".enable", nil, nil)
	}
	return b
}

type params map[string]any

type answer struct {
	ID            int
	Result, Error json.RawMessage
}

func (b *browserTab) call(method string, with params, result any) {
	b.t.Helper()
	b.lastID++
	request := params{"id": b.lastID, "method": method, "params": with}
	if b.session != "" {
		request["sessionId"] = b.session
	}
	encoded, _ := json.Marshal(request) // it holds only strings, numbers and booleans
	if _, err := b.to.Write(append(encoded, 0)); err != nil {
		b.t.Fatal(err)
	}
	got := b.next()
	for got.ID != b.lastID {
		got = b.next()
	}
	if got.Error != nil || result != nil && json.Unmarshal(got.Result, result) != nil {
		b.t.Fatalf("%s: %s%s", method, got.Error, got.Result)
	}
}

func (b *browserTab) next() (got answer) {
	b.t.Helper()
	message, err := b.from.ReadString(0)
	message = strings.TrimSuffix(message, "\x00")
	if err = errors.Join(err, json.Unmarshal([]byte(message), &got)); err != nil {
		b.t.Fatal(err)
	}
	if got.ID == 0 {
		b.events = append(b.events, message)
	}
	return got
}

// heard returns the notifications of one method.
func (b *browserTab) heard(method string) (found []string) {
	for _, event := range b.events {
		if strings.HasPrefix(event, `{"method":"`+method+`"`) {
			found = append(found, event)
		}
	}
	return found
}

// show loads a report's page from a file.
func (b *browserTab) show(r *Report) {
	b.t.Helper()
	name := filepath.Join(b.t.TempDir(), "report.html")
	if err := os.WriteFile(name, []byte(written(b.t, HTML, r)), 0o644); err != nil {
		b.t.Fatal(err)
	}
	b.events = nil
	b.call("Page.navigate", params{"url": "file://" + name}, nil)
	for len(b.heard("Page.loadEventFired")) == 0 {
		b.next()
	}
}

// eval returns the value of an expression, with a promise awaited, as a string.
func (b *browserTab) eval(expression string) string {
	b.t.Helper()
	var got struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.call("Runtime.evaluate", params{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}, &got)
	if got.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, got.ExceptionDetails)
	}
	return got.Result.Value
}

func (b *browserTab) expect(expression, want string) {
	b.t.Helper()
	if got := b.eval(expression); got != want {
		b.t.Errorf("%s is %q, not %q", expression, got, want)
	}
}

// press strikes keys, each a character or "Tab" or "Enter".
func (b *browserTab) press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := params{"type": "keyDown", "key": key, "text": key}
		switch key {
		case "Tab":
			event["text"], event["windowsVirtualKeyCode"] = "", 9
		case "Enter":
			event["text"], event["windowsVirtualKeyCode"] = "\r", 13
		}
		b.call("Input.dispatchKeyEvent", event, nil)
		event["type"] = "keyUp"
		b.call("Input.dispatchKeyEvent", event, nil)
	}
}
