//go:build e2e && unix

package e2e

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/linttest"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

// builtPlugin is ready to pack. The clean plugin's source has no types, so it is its own build.
func builtPlugin(t *testing.T, packageJSON string) shell {
	t.Helper()
	need(t, "npm")
	// Even a dry run asks the registry for earlier versions.
	registry := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method != http.MethodGet {
			t.Errorf("npm sent %s %s", r.Method, r.URL)
		}
		http.NotFound(w, r)
	}))
	t.Cleanup(registry.Close)
	code := linttest.Files(t, model.Weavetab, nil)["src/index.ts"]
	return shell{plugin(t, rule.Example{"package.json": packageJSON, "dist/index.js": code}), []string{
		"PATH=" + filepath.Dir(linter) + ":" + os.Getenv("PATH"),
		"npm_config_registry=" + registry.URL, "NPM_CONFIG_REGISTRY=" + registry.URL,
		"npm_config_userconfig=" + os.DevNull, "npm_config_cache=" + t.TempDir(),
	}}
}

func TestGateStopsNPMPublish(t *testing.T) {
	const gate, released = `"scripts": {"prepublishOnly": "weavetab-lint --publish"}`, "+ weavetab-plugin-notes@1.0.0"
	if output := builtPlugin(t, `{`+gate+`}`).run(t, 0, "npm", "publish", "--dry-run"); !strings.Contains(output, released) {
		t.Errorf("a sound package was not let through:\n%s", output)
	}
	output := builtPlugin(t, `{"files": ["dist"], `+gate+`}`).run(t, 1, "npm", "publish", "--dry-run")
	if !strings.Contains(output, "package/file-left-out") || strings.Contains(output, released) {
		t.Errorf("the gate did not stop it:\n%s", output)
	}
}

const packed = "weavetab-plugin-notes-1.0.0.tgz"

func TestTarballFromNPM(t *testing.T) {
	sound := builtPlugin(t, `{}`)
	sound.run(t, 0, "npm", "pack")
	sound.run(t, 0, linter, "--strict", packed)
	if output := sound.run(t, 0, linter, "diff", "--strict", packed, "."); !strings.Contains(output, "no changes") {
		t.Errorf("a tarball differs from its folder:\n%s", output)
	}

	broken := builtPlugin(t, `{"dependencies": null, "devDependencies": {"@weavetab/sdk": "^2.6.4"}}`)
	broken.run(t, 0, "npm", "pack")
	for _, format := range []string{"text", "json", "sarif", "github", "gitlab"} {
		if output := broken.run(t, 1, linter, "--format", format, packed); !strings.Contains(output, packed+"/dist/index.js") {
			t.Errorf("%s does not name the file:\n%s", format, output)
		}
	}
}

func TestTarballWithoutItsManifest(t *testing.T) {
	pkg := builtPlugin(t, `{"files": ["dist"]}`)
	pkg.run(t, 0, "npm", "pack")
	if output := pkg.run(t, 1, linter, packed); !strings.Contains(output, "weavetab.json") {
		t.Error(output)
	}
}

func TestBadTarballCostsOnlyItself(t *testing.T) {
	var bomb bytes.Buffer
	compressor := gzip.NewWriter(&bomb)
	if err := errors.Join(tar.NewWriter(compressor).WriteHeader(&tar.Header{Name: "package/a.js", Size: 1 << 32}), compressor.Close()); err != nil {
		t.Fatal(err)
	}
	here := shell{dir: plugin(t, rule.Example{"bomb.tgz": bomb.String(), "text.tgz": "not a tarball", "weavetab.json": ungranted["weavetab.json"]})}
	output := here.run(t, 1, linter, "bomb.tgz", ".")
	for _, want := range []string{"extract/limit", "256 MiB", "--> bomb.tgz", "permission/missing"} {
		if !strings.Contains(output, want) {
			t.Errorf("no %q in:\n%s", want, output)
		}
	}
	if output := here.run(t, 2, linter, "text.tgz", "."); !strings.Contains(output, "gzip") || !strings.Contains(output, "permission/missing") {
		t.Error(output)
	}
}
