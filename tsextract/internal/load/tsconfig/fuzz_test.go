package tsconfig

import (
	"encoding/json"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

func FuzzLoad(f *testing.F) {
	f.Add(`{"extends": ["./base", "x"], /* a */ "compilerOptions": {"paths": {"@/*": ["src\\*"]},}}`,
		`{"extends": "./tsconfig.json", "compilerOptions": {"baseUrl": ".", "target": "es2022"}}`, "@/a")
	f.Fuzz(func(t *testing.T, own, base, specifier string) {
		config := Load(files.InMemory(map[string]string{"tsconfig.json": own, "base.json": base}), ".")
		config.Aliases(specifier)
		// Anything more, such as "extends", could send esbuild to the disk.
		var raw map[string]map[string]json.RawMessage
		if err := json.Unmarshal([]byte(config.Raw()), &raw); err != nil || len(raw) != 1 || len(raw["compilerOptions"]) > len(emitOptions) {
			t.Fatalf("%s: %v", config.Raw(), err)
		}
	})
}
