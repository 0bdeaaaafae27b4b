//go:build unix && editors

package lsp_test

import (
	"flag"
	"fmt"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"
	"time"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/chromium"
)

var screenshot = flag.String("screenshot", "", "save a picture of VS Code in this PNG `file`")

// startUp is how long an editor may take over one step on a busy machine.
const startUp = 3 * time.Minute

// until repeats an action, if there is one, until the screen shows a text. An editor drops keys while it starts.
func until(t *testing.T, screen func() string, text string, action func()) {
	t.Helper()
	var shown string
	for deadline := time.Now().Add(startUp); time.Now().Before(deadline); {
		if action != nil {
			action()
		}
		for range 15 {
			shown = screen()
			if strings.Contains(shown, text) {
				return
			}
			time.Sleep(200 * time.Millisecond)
		}
	}
	t.Fatalf("%q did not appear in:\n%s", text, shown)
}

func output(t *testing.T, env []string, program string, arguments ...string) string {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), program, arguments...)
	cmd.Env = env
	written, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%s %q: %v\n%s", program, arguments, err, written)
	}
	return string(written)
}

func contentOf(path string) func() string {
	return func() string {
		data, _ := os.ReadFile(path) // it may be half written
		return string(data)
	}
}

// TestHelix follows the set-up in docs/editors.md, and then sees a diagnostic, a quick fix and a hover.
func TestHelix(t *testing.T) {
	dir, settings := plugin(t, t.TempDir(), ungranted), t.TempDir()
	save(t, filepath.Join(settings, "helix/languages.toml"), documented(t, "toml"))
	env := append(userEnvironment(t), "XDG_CONFIG_HOME="+settings, "LANG=C.UTF-8")
	socket := filepath.Join(settings, "tmux")
	tmux := func(arguments ...string) string {
		return output(t, env, "tmux", append([]string{"-S", socket}, arguments...)...)
	}
	tmux("new-session", "-d", "-x", "200", "-y", "50", "-c", dir, "hx", index+":6:15")
	t.Cleanup(func() { _ = exec.Command("tmux", "-S", socket, "kill-server").Run() }) // it may have ended
	screen := func() string { return tmux("capture-pane", "-p") }
	keys := func(keys ...string) func() {
		return func() { tmux(append([]string{"send-keys"}, keys...)...) }
	}

	until(t, screen, "permission/missing", nil)
	keys("Space", "a")()
	until(t, screen, "Grant tools.add", nil)
	keys("Enter")()
	until(t, contentOf(filepath.Join(dir, manifest)), `"add": true`, keys(":write-all", "Enter"))
	until(t, func() string { return fmt.Sprint("diagnostic: ", strings.Contains(screen(), "permission/missing")) }, "diagnostic: false", nil)
	keys("j")() // to the tool's name
	until(t, screen, "tokens in every conversation", keys("Space", "k"))
}

// TestVSCode installs the extension, which must have been packaged, and sees the same three things.
func TestVSCode(t *testing.T) {
	dir := plugin(t, filepath.Join(t.TempDir(), "notes"), ungranted)
	address := startCodeServer(t)
	tab := chromium.NewTab(t)
	tab.Open(fmt.Sprintf(`http://%s/?folder=%s&payload=[["gotoLineMode","true"],["openFile","vscode-remote://%[1]s%[2]s/%s:6:15"]]`, address, dir, index))
	textOf := func(selector string) func() string {
		return func() string {
			return tab.Eval(fmt.Sprintf(`[...document.querySelectorAll(%q)].map((e) => e.innerText).join("\n").replaceAll("\u00a0", " ")`, selector))
		}
	}
	const control, escape, enter, period, down = 2, 27, 13, 190, 40
	press := func(modifiers int, code string, keyCode int) {
		for _, kind := range []string{"rawKeyDown", "keyUp"} {
			tab.Call("Input.dispatchKeyEvent", chromium.Params{"type": kind, "modifiers": modifiers, "code": code, "windowsVirtualKeyCode": keyCode}, nil)
		}
	}
	showHover := func() {
		press(0, "Escape", escape)
		press(control, "KeyK", 'K')
		press(control, "KeyI", 'I')
	}

	until(t, func() string {
		return tab.Eval(`document.querySelector(".squiggly-error")?.className + document.body.innerText`)
	}, "squiggly-error", nil)
	until(t, textOf(".monaco-hover"), "permission/missing", showHover)
	until(t, textOf(".action-widget"), "Grant tools.add", func() {
		press(0, "Escape", escape)
		press(control, "Period", period)
	})
	press(0, "Enter", enter)
	until(t, contentOf(filepath.Join(dir, manifest)), `"add": true`, nil)
	until(t, func() string { return tab.Eval(`"errors: " + document.querySelectorAll(".squiggly-error").length`) }, "errors: 0", nil)
	press(0, "ArrowDown", down) // to the tool's name
	until(t, textOf(".monaco-hover"), "tokens in every conversation", showHover)
	if *screenshot != "" {
		var picture struct{ Data []byte }
		tab.Call("Page.captureScreenshot", chromium.Params{"clip": chromium.Params{"x": 348, "y": 35, "width": 720, "height": 460, "scale": 1}}, &picture)
		must(t, os.WriteFile(*screenshot, picture.Data, 0o644))
	}
}

// startCodeServer returns an address on loopback. The server has no marketplace, and sends nothing out.
func startCodeServer(t *testing.T) string {
	data := t.TempDir()
	self, err := os.Executable()
	must(t, err)
	// VS Code takes its PATH from a login shell, so the program is named in the setting. Its scope is
	// the machine, and a server keeps such settings apart.
	save(t, filepath.Join(data, "Machine/settings.json"), `{"weavetab-lint.path": `+strconv.Quote(self)+`}`)
	save(t, filepath.Join(data, "User/settings.json"), `{
		"git.enabled": false,
		"files.autoSave": "afterDelay", "workbench.startupEditor": "none", "telemetry.telemetryLevel": "off",
		"chat.disableAIFeatures": true, "workbench.secondarySideBar.defaultVisibility": "hidden", "editor.hover.above": false,
		"editor.minimap.enabled": false, "extensions.autoCheckUpdates": false, "json.schemaDownload.enable": false,
		"typescript.disableAutomaticTypeAcquisition": true, "typescript.validate.enable": false, "npm.fetchOnlinePackageInfo": false
	}`)
	env := append(privateHome(t), "XDG_CONFIG_HOME="+data, "EXTENSIONS_GALLERY={}")
	folders := []string{"--user-data-dir", data, "--extensions-dir", filepath.Join(data, "extensions")}
	extension, err := filepath.Abs("../../../editors/vscode/weavetab-lint.vsix")
	must(t, err)
	output(t, env, "code-server", append(folders, "--install-extension", extension)...)

	free, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	address := free.Addr().String()
	must(t, free.Close())
	log, err := os.Create(filepath.Join(data, "log"))
	must(t, err)
	defer log.Close()
	server := exec.Command("code-server", append(folders, "--bind-addr", address, "--auth", "none",
		"--disable-telemetry", "--disable-update-check", "--disable-workspace-trust", "--disable-proxy")...)
	server.Env, server.Stdout, server.Stderr, server.SysProcAttr = env, log, log, &syscall.SysProcAttr{Setpgid: true}
	must(t, server.Start())
	t.Cleanup(func() {
		_ = syscall.Kill(-server.Process.Pid, syscall.SIGKILL) // with its extension host
		_ = server.Wait()
	})
	until(t, contentOf(log.Name()), "HTTP server listening", nil)
	return address
}
