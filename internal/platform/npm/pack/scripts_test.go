package pack_test

import (
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/pack"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

func TestBuildOf(t *testing.T) {
	for _, test := range []struct {
		scripts, pending string
		compiled         bool
	}{
		{`{}`, "", false},
		{`{"build": "rimraf dist && tsc -p ."}`, "", true},
		{`{"build": "tsc", "postbuild": "tsc-alias"}`, "", false},
		{`{"build": "tsc", "prepare": "husky", "prepublishOnly": "npm test", "test": "node --test"}`, "", true},
		{`{"build": "tsc && shx chmod +x dist/*.js", "prepare": "npm run build"}`, "prepare", true},
		{`{"dist": "NODE_ENV=production npx -y tsup", "prepack": "pnpm dist"}`, "prepack", false},
		{`{"prepack": "tsc --noEmit"}`, "", false},
		{`{"prepack": "node scripts/make.mjs"}`, "prepack", false},
		{`{"build": "tsc", "prepublishOnly": "npm run build"}`, "prepublishOnly", true},
		{`{"build": "tsc", "prepublishOnly": "npm run build && weavetab-lint --publish"}`, "", true},
		{`{"prepack": "tsc", "prepublishOnly": "npx weavetab-lint --publish"}`, "prepack", true},
		{`{"a": "npm run prepack", "prepack": "yarn a"}`, "", false},
	} {
		got := pack.BuildOf(manifest.ParseText(test.scripts))
		if got.Pending.Key != test.pending || got.Compiled != test.compiled {
			t.Errorf("%s: pending %q, compiled %v", test.scripts, got.Pending.Key, got.Compiled)
		}
	}
}
