// Package tarball reads an npm tarball or an MCP bundle into memory, as the files that installing it
// would create.
package tarball

import (
	"archive/tar"
	"bufio"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

// Limits. Published plugins and servers stay far below them.
const (
	MaxSize       = 256 << 20 // bytes, both packed and unpacked
	MaxEntries    = 50_000    // files, links and folders, including the folders that names imply
	MaxNameLength = 1024      // bytes
)

// A RefusalError is the error for an archive that is readable, but passes a limit or is unsafe to install.
type RefusalError struct{ error }

func refuse(format string, arguments ...any) error {
	return RefusalError{fmt.Errorf(format, arguments...)}
}

var (
	errTooLarge       = refuse("the archive holds more than the limit of %d MiB", MaxSize>>20)
	errTooManyEntries = refuse("the archive holds more than the limit of %d entries", MaxEntries)
	errNameTooLong    = refuse("the name of an entry is longer than the limit of %d bytes", MaxNameLength)
)

// Is reports whether a path is named like a tarball or a bundle.
func Is(name string) bool {
	name = strings.ToLower(name)
	return strings.HasSuffix(name, ".tgz") || strings.HasSuffix(name, ".tar.gz") || IsBundle(name)
}

// Open returns the package in a tarball or a bundle on disk.
func Open(name string) (*files.FS, error) {
	info, err := os.Stat(name) // opening a named pipe would block
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, files.ErrNotRegular
	case info.Size() > MaxSize:
		return nil, errTooLarge
	}
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	var contents map[string]string
	if IsBundle(name) {
		contents, err = ReadBundle(file, info.Size())
	} else {
		contents, err = Read(bufio.NewReaderSize(file, 64<<10))
	}
	if err != nil {
		return nil, err
	}
	return files.InMemory(contents), nil
}

// Read returns a tarball's files by name. Like npm, it strips the top folder whatever that is
// called, drops links and devices, and keeps the last of two entries with one name.
func Read(packed io.Reader) (map[string]string, error) {
	unpacked, err := gzip.NewReader(packed)
	if err != nil {
		return nil, errors.New("it is not compressed with gzip")
	}
	// The limit is on the stream too, because headers can be a bomb of their own.
	stream := &io.LimitedReader{R: unpacked, N: MaxSize}
	archive := tar.NewReader(stream)
	pkg := newExtraction(1)
	for {
		header, err := archive.Next()
		if err == nil {
			err = pkg.add(header.Name, header.Size, header.Typeflag == tar.TypeReg || header.Typeflag == tar.TypeCont, archive)
		}
		switch {
		case err == nil:
		case stream.N == 0:
			return nil, errTooLarge
		case errors.Is(err, io.EOF):
			return pkg.contents, nil
		case errors.Is(err, io.ErrUnexpectedEOF):
			return nil, errors.New("it is cut short, or is not a tar archive")
		default:
			return nil, err
		}
	}
}

type extraction struct {
	contents map[string]string
	folders  map[string]bool
	entries  int
	size     int64 // as declared; a sparse file is larger than its bytes in the stream
	strip    int   // how many leading folders each name loses
	buffer   []byte
}

func newExtraction(strip int) *extraction {
	return &extraction{contents: map[string]string{}, folders: map[string]bool{".": true}, strip: strip, buffer: make([]byte, 32<<10)}
}

func (e *extraction) add(entry string, size int64, isFile bool, body io.Reader) error {
	e.entries++
	if e.entries > MaxEntries {
		return errTooManyEntries
	}
	if size > MaxSize-e.size {
		return errTooLarge
	}
	e.size += max(size, 0)
	name, err := installedName(entry, e.strip)
	if err != nil || name == "." || !isFile {
		return err
	}
	if err := e.makeRoom(name); err != nil {
		return err
	}
	var text strings.Builder
	text.Grow(int(size))
	_, err = io.CopyBuffer(&text, body, e.buffer)
	e.contents[name] = text.String()
	return err
}

// makeRoom records the folders above a file.
func (e *extraction) makeRoom(name string) error {
	if e.folders[name] {
		return refuse("the entry %q is both a file and a folder", name)
	}
	for folder := path.Dir(name); !e.folders[folder]; folder = path.Dir(folder) {
		if _, isFile := e.contents[folder]; isFile {
			return refuse("the entry %q is both a file and a folder", folder)
		}
		e.folders[folder] = true
	}
	if len(e.folders)+len(e.contents) > MaxEntries {
		return errTooManyEntries
	}
	return nil
}

// installedName returns "." for a stripped folder and for what lies beside it.
func installedName(entry string, strip int) (string, error) {
	if len(entry) > MaxNameLength {
		return "", errNameTooLong
	}
	// Windows takes a backslash for a separator.
	segments := strings.Split(strings.ReplaceAll(entry, `\`, "/"), "/")
	if len(segments) > 1 && segments[0] == "" || slices.Contains(segments, "..") {
		return "", refuse("the entry %q leads out of the package", entry)
	}
	name := path.Join(".", path.Join(segments[strip:]...))
	if !fs.ValidPath(name) {
		return "", refuse("the name of the entry %q is not UTF-8", entry)
	}
	return name, nil
}
