//go:build long

package lsp_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// pluginOf returns the source of a plugin with that many tools. The mark makes each text a new one.
func pluginOf(tools, mark int) string {
	var text strings.Builder
	text.WriteString("import { definePlugin, z } from \"@weavetab/sdk\";\n\nexport default definePlugin({\n  name: \"weavetab-plugin-notes\",\n  onLoad(ctx) {\n")
	for i := range tools {
		fmt.Fprintf(&text, `    ctx.mcp.registerTool({
      name: "note_list_%d",
      description: "Lists the notes of shelf %[1]d, at revision %[2]d.",
      schema: z.object({
        query: z.string().min(1).describe("Words to look for"),
        limit: z.number().int().max(100).default(20).describe("How many to return"),
        order: z.enum(["newest", "oldest"]).optional().describe("Which come first"),
      }),
      requiresSession: false,
      handler: async ({ query, limit, order }) => query.repeat(limit) + order,
    });
`, i, mark)
	}
	return text.String() + "  },\n});\n"
}

// resident returns the KiB in memory of a process and its descendants.
func resident(pid string) int {
	total := 0
	status, _ := os.ReadFile("/proc/" + pid + "/status")
	if _, rest, ok := strings.Cut(string(status), "VmRSS:"); ok {
		_, _ = fmt.Sscan(rest, &total)
	}
	lists, _ := filepath.Glob("/proc/" + pid + "/task/*/children")
	for _, list := range lists {
		children, _ := os.ReadFile(list)
		for child := range strings.FieldsSeq(string(children)) {
			total += resident(child)
		}
	}
	return total
}

func TestMemoryStaysFlat(t *testing.T) {
	if resident("self") == 0 {
		t.Skip("needs /proc")
	}
	const warmUp, edits, window = 200, 1000, 200
	e := start(t, plugin(t, t.TempDir(), ungranted))
	e.open(index)
	var samples []int
	for i := range warmUp + edits {
		if found := e.edit(index, pluginOf(10, i)); len(found) != 10 {
			t.Fatalf("edit %d gives %v", i, codes(found))
		}
		if i >= warmUp {
			samples = append(samples, resident(fmt.Sprint(e.process.Process.Pid)))
		}
	}
	// Memory rises and falls with each collection, so windows are compared by their medians.
	median := func(samples []int) int { return slices.Sorted(slices.Values(samples))[len(samples)/2] }
	first, last := median(samples[:window]), median(samples[edits-window:])
	t.Logf("server and workers: %d KiB at first, %d KiB at last", first, last)
	if last > first*5/4 {
		t.Error("memory grows with the number of edits")
	}
}

// BenchmarkEdit times a change to a plugin of 40 tools, from the notification to its diagnostics.
func BenchmarkEdit(b *testing.B) {
	e := start(b, plugin(b, b.TempDir(), nil))
	e.open(index)
	e.edit(index, pluginOf(40, 0))
	for i := 1; b.Loop(); i++ {
		if found := e.edit(index, pluginOf(40, i)); len(found) > 0 {
			b.Fatalf("got %+v", found)
		}
	}
}
