package tarball_test

import (
	"archive/tar"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/project/tarball"
)

type entry struct {
	tar.Header
	text string
}

func file(name, text string) entry {
	return entry{tar.Header{Name: name, Size: int64(len(text))}, text}
}

func link(kind byte, name, target string) entry {
	return entry{Header: tar.Header{Typeflag: kind, Name: name, Linkname: target}}
}

// archive leaves out the closing blocks, so that the last entry may claim more than it holds.
func archive(t testing.TB, entries ...entry) []byte {
	t.Helper()
	var out bytes.Buffer
	writer := tar.NewWriter(&out)
	for _, e := range entries {
		if err := writer.WriteHeader(&e.Header); err != nil {
			t.Fatal(err)
		}
		if _, err := writer.Write([]byte(e.text)); err != nil {
			t.Fatal(err)
		}
	}
	_ = writer.Flush()
	return out.Bytes()
}

func compress(data []byte) []byte {
	var out bytes.Buffer
	writer, _ := gzip.NewWriterLevel(&out, gzip.BestSpeed)
	_, _ = writer.Write(data)
	_ = writer.Close()
	return out.Bytes()
}

func TestReadGivesWhatAnInstallWould(t *testing.T) {
	got, err := tarball.Read(bytes.NewReader(compress(archive(t,
		entry{Header: tar.Header{Typeflag: tar.TypeDir, Name: "notes/"}},
		file("beside-the-top-folder", "x"),
		file("notes/package.json", "first"),
		file("notes/package.json", "last"),
		file("notes/./dist//índice.js", "code"),
		link(tar.TypeSymlink, "notes/up", "../.."),
		file("notes/up/through-the-link", "stays inside"),
		link(tar.TypeLink, "notes/hard", "../outside"),
		link(tar.TypeFifo, "notes/pipe", ""),
	))))
	want := map[string]string{"package.json": "last", "dist/índice.js": "code", "up/through-the-link": "stays inside"}
	if err != nil || !maps.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
}

func TestReadRefuses(t *testing.T) {
	var deep []entry
	for i := range 200 {
		deep = append(deep, file(fmt.Sprintf("package/%d/%sx", i, strings.Repeat("a/", 400)), ""))
	}
	// Concatenated gzip members are one stream.
	comment := entry{Header: tar.Header{Name: "package/x", PAXRecords: map[string]string{"comment": strings.Repeat("x", 1<<19)}}}
	sound := compress(archive(t, file("package/a", strings.Repeat("abc", 1000))))
	for name, test := range map[string]struct {
		packed []byte
		want   string
	}{
		"parent segment":  {compress(archive(t, file("package/../../x", ""))), "leads out"},
		"backslashes":     {compress(archive(t, file(`package/..\..\x`, ""))), "leads out"},
		"absolute":        {compress(archive(t, file("/package/x", ""))), "leads out"},
		"file and folder": {compress(archive(t, file("package/a", ""), file("package/a/b", ""))), "both a file and a folder"},
		"folder and file": {compress(archive(t, file("package/a/b", ""), file("package/a", ""))), "both a file and a folder"},
		"long name":       {compress(archive(t, file("package/"+strings.Repeat("a", 2000), ""))), "1024 bytes"},
		"huge file":       {compress(archive(t, entry{Header: tar.Header{Name: "package/x", Size: 1 << 40}})), "256 MiB"},
		"header bomb":     {bytes.Repeat(compress(archive(t, comment)), 600), "256 MiB"},
		"entry flood":     {compress(bytes.Repeat(archive(t, file("package/x", "")), tarball.MaxEntries+1)), "50000 entries"},
		"folder flood":    {compress(archive(t, deep...)), "50000 entries"},
		"not gzip":        {[]byte("PK"), "gzip"},
		"not tar":         {compress([]byte("hello")), "not a tar archive"},
		"cut short":       {sound[:len(sound)/2], "cut short"},
	} {
		t.Run(name, func(t *testing.T) {
			if _, err := tarball.Read(bytes.NewReader(test.packed)); err == nil || !strings.Contains(err.Error(), test.want) {
				t.Errorf("got %v, want %q", err, test.want)
			}
		})
	}
}

func TestOpen(t *testing.T) {
	name := filepath.Join(t.TempDir(), "notes-1.0.0.tgz")
	if err := os.WriteFile(name, compress(archive(t, file("package/dist/b.js", "b"), file("package/dist/a.js", "a"))), 0o600); err != nil {
		t.Fatal(err)
	}
	pkg, err := tarball.Open(name)
	if err != nil {
		t.Fatal(err)
	}
	if entries, err := pkg.List("dist"); err != nil || len(entries) != 2 || entries[0].Name() != "a.js" {
		t.Errorf("listed %v, %v", entries, err)
	}
	if _, err := pkg.Read("../notes-1.0.0.tgz"); !errors.Is(err, files.ErrOutside) {
		t.Errorf("reading beside the package gave %v", err)
	}
	if _, err := tarball.Open(filepath.Dir(name)); !errors.Is(err, files.ErrNotRegular) {
		t.Errorf("opening a folder gave %v", err)
	}
}

// The input is compressed here, or the fuzzer would seldom get past gzip's own checks.
func FuzzRead(f *testing.F) {
	f.Add(archive(f, file("package/package.json", "{}"), file("package/dist/index.js", "export {}")))
	f.Add(archive(f, link(tar.TypeSymlink, "package/a", ".."), file("package/a/../b", "")))
	f.Add(archive(f, file("package/"+strings.Repeat("é/", 60)+"x", "")))
	f.Fuzz(func(t *testing.T, data []byte) {
		contents, err := tarball.Read(bytes.NewReader(compress(data)))
		if err != nil {
			return
		}
		pkg := files.InMemory(contents)
		for name := range contents {
			if !fs.ValidPath(name) || slices.Contains([]byte(name), '\\') || !pkg.IsFile(name) {
				t.Errorf("%q is not a file inside the package", name)
			}
		}
	})
}
