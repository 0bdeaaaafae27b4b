// Package differential compares the linter with the real MCP SDKs and their clients, by way of
// outcomes that the scripts in testdata have recorded.
package differential
