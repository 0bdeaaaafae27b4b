package exposure

import (
	"strings"

	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// Example is a plugin whose one tool takes a string, and whose handler has the given lines.
func Example(imports, argument string, lines ...string) rule.Example {
	return rule.Example{"src/index.ts": strings.TrimSpace(imports + `
import { z } from "@weavetab/sdk";

export default {
  tools: [{
    name: "note_open",
    description: "Opens a note.",
    schema: z.object({ ` + argument + `: z.string() }),
    async handler({ ` + argument + ` }, ctx) {
      ` + strings.Join(lines, "\n      ") + `
    },
  }],
};`)}
}
