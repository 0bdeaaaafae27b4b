// Package chromium drives a real browser in tests.
package chromium

import (
	"bufio"
	"encoding/json"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"
)

// A Tab is a page of a headless Chromium, driven over the DevTools protocol's pipe.
type Tab struct {
	t       *testing.T
	to      *os.File
	from    *bufio.Reader
	session string
	lastID  int
	// events are the protocol's notifications so far, as JSON.
	events []string
}

// NewTab starts a browser that ends with the test.
func NewTab(t *testing.T) *Tab {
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
	b := &Tab{t: t, to: to, from: bufio.NewReader(from)}
	var target struct{ TargetID, SessionID string }
	b.Call("Target.createTarget", Params{"url": "about:blank"}, &target)
	b.Call("Target.attachToTarget", Params{"targetId": target.TargetID, "flatten": true}, &target)
	b.session = target.SessionID
	for _, domain := range []string{"Page", "Runtime", "Log", "Network"} {
		b.Call(domain+".enable", nil, nil)
	}
	return b
}

// Params are the arguments of a method of the protocol.
type Params map[string]any

type answer struct {
	ID            int
	Result, Error json.RawMessage
}

// Call calls a method of the protocol, and decodes its result unless that is nil.
func (b *Tab) Call(method string, with Params, result any) {
	b.t.Helper()
	b.lastID++
	request := Params{"id": b.lastID, "method": method, "params": with}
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

func (b *Tab) next() (got answer) {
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

// Heard returns the notifications of one method.
func (b *Tab) Heard(method string) (found []string) {
	for _, event := range b.events {
		if strings.HasPrefix(event, `{"method":"`+method+`"`) {
			found = append(found, event)
		}
	}
	return found
}

// Open loads a page, and forgets the notifications so far.
func (b *Tab) Open(address string) {
	b.t.Helper()
	b.events = nil
	b.Call("Page.navigate", Params{"url": address}, nil)
	for len(b.Heard("Page.loadEventFired")) == 0 {
		b.next()
	}
}

// Eval returns the value of an expression, with a promise awaited, as a string.
func (b *Tab) Eval(expression string) string {
	b.t.Helper()
	var got struct {
		Result           struct{ Value string }
		ExceptionDetails json.RawMessage
	}
	b.Call("Runtime.evaluate", Params{"expression": "Promise.resolve(" + expression + ").then(String)", "awaitPromise": true}, &got)
	if got.ExceptionDetails != nil {
		b.t.Fatalf("%s: %s", expression, got.ExceptionDetails)
	}
	return got.Result.Value
}

// Expect fails the test unless an expression has a value.
func (b *Tab) Expect(expression, want string) {
	b.t.Helper()
	if got := b.Eval(expression); got != want {
		b.t.Errorf("%s is %q, not %q", expression, got, want)
	}
}

// Press strikes keys, each a character or "Tab" or "Enter".
func (b *Tab) Press(keys ...string) {
	b.t.Helper()
	for _, key := range keys {
		event := Params{"type": "keyDown", "key": key, "text": key}
		switch key {
		case "Tab":
			event["text"], event["windowsVirtualKeyCode"] = "", 9
		case "Enter":
			event["text"], event["windowsVirtualKeyCode"] = "\r", 13
		}
		b.Call("Input.dispatchKeyEvent", event, nil)
		event["type"] = "keyUp"
		b.Call("Input.dispatchKeyEvent", event, nil)
	}
}
