package tarball_test

import (
	"archive/zip"
	"bytes"
	"errors"
	"maps"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

func zipped(t *testing.T, headers ...zip.FileHeader) []byte {
	t.Helper()
	var out bytes.Buffer
	writer := zip.NewWriter(&out)
	for _, header := range headers {
		header.CompressedSize64 = header.UncompressedSize64
		if _, err := writer.CreateRaw(&header); err != nil {
			t.Fatal(err)
		}
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestReadBundleKeepsTheTopFolderAndSkipsASignature(t *testing.T) {
	data := zipped(t, zip.FileHeader{Name: "manifest.json"}, zip.FileHeader{Name: "server/"}, zip.FileHeader{Name: `server\index.js`})
	data = append(data, "MCPB_SIG_V1 made up MCPB_SIG_END"...)
	got, err := tarball.ReadBundle(bytes.NewReader(data), int64(len(data)))
	if want := map[string]string{"manifest.json": "", "server/index.js": ""}; err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestReadBundleRefuses(t *testing.T) {
	for _, header := range []zip.FileHeader{{Name: "../a.js"}, {Name: "/etc/a"}, {Name: "large", UncompressedSize64: 1 << 40}} {
		data := zipped(t, header)
		_, err := tarball.ReadBundle(bytes.NewReader(data), int64(len(data)))
		if _, isRefused := errors.AsType[tarball.RefusalError](err); !isRefused {
			t.Errorf("%s: got %v", header.Name, err)
		}
	}
}
