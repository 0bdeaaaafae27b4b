package main

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func TestToolPrefix(t *testing.T) {
	linter := filepath.Join(t.TempDir(), "houserule")
	if output, err := exec.Command("go", "build", "-o", linter, ".").CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	for registration, fires := range map[string]bool{
		`server.tool("greet", "Says hello", hello);`:      true,
		`server.tool("acme_greet", "Says hello", hello);`: false,
		`// weavetab-lint-ignore house/tool-prefix -- older than the gateway
		server.tool("greet", "Says hello", hello);`: false,
	} {
		output, err := exec.Command(linter, "--strict", server(t, registration)).CombinedOutput()
		if (err != nil) != fires || strings.Contains(string(output), "error[house/tool-prefix]") != fires {
			t.Errorf("%s: %v\n%s", registration, err, output)
		}
	}
}

func server(t *testing.T, registration string) string {
	folder := t.TempDir()
	for name, text := range map[string]string{
		"package.json": `{"name": "greeter", "version": "1.0.0", "type": "module", "main": "index.js",
			"dependencies": {"@modelcontextprotocol/sdk": "^1.25.0"}}`,
		"index.js": `import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
			import { StdioServerTransport } from "@modelcontextprotocol/sdk/server/stdio.js";
			const server = new McpServer({ name: "greeter", version: "1.0.0" });
			const hello = () => ({ content: [{ type: "text", text: "hello" }] });
			` + registration + `
			await server.connect(new StdioServerTransport());`,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return folder
}
