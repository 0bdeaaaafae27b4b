// Package files is the only way in which a lint reads a package. It confines every read to the
// package, its repository and its installed dependencies, whatever links or ".." lead elsewhere.
//
// Names are relative to the package root and use forward slashes.
package files

import (
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"reflect"
	"sync"
	"sync/atomic"
	"weak"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// MaxFileSize is in bytes. The largest published bundle that we know of has 13 MB.
const MaxFileSize = 48 << 20

// Reasons for refusing a name. A missing file is fs.ErrNotExist.
var (
	ErrOutside    = errors.New("it lies outside the package")
	ErrTooLarge   = fmt.Errorf("it is larger than the limit of %d MiB", MaxFileSize>>20)
	ErrNotRegular = errors.New("it is not a regular file")
)

// A store is where a package lives: a folder, or memory.
type store interface {
	// resolve follows links, and refuses a name that ends up where a lint may not read.
	resolve(name string) (resolved string, info fs.FileInfo, err error)
	read(resolved string) ([]byte, error)
	list(resolved string) ([]fs.DirEntry, error)
	footprint() Footprint
}

// An FS is one lint's view of one package. It is safe for concurrent use.
type FS struct {
	store store

	opened sync.Map     // each *source.File that has been read, by name
	read   atomic.Int64 // bytes
	peeked sync.Map     // a weak.Pointer to each file that has been decoded, by name
	memos  sync.Map     // by the type of the value
}

func newFS(store store) *FS { return &FS{store: store} }

// Resolve follows links. The result starts with "../" for a file of the repository or a dependency
// that lies beyond the package root.
func (f *FS) Resolve(name string) (string, error) {
	resolved, _, err := f.store.resolve(path.Clean(name))
	return resolved, err
}

// Stat describes what name leads to.
func (f *FS) Stat(name string) (fs.FileInfo, error) {
	_, info, err := f.store.resolve(path.Clean(name))
	return info, err
}

// IsFile reports whether name leads to a regular file that may be read.
func (f *FS) IsFile(name string) bool {
	info, err := f.Stat(name)
	return err == nil && info.Mode().IsRegular()
}

// IsDir reports whether name leads to a folder that may be read.
func (f *FS) IsDir(name string) bool {
	info, err := f.Stat(name)
	return err == nil && info.IsDir()
}

// List returns a folder's entries, sorted by name.
func (f *FS) List(name string) ([]fs.DirEntry, error) {
	resolved, info, err := f.store.resolve(path.Clean(name))
	if err != nil {
		return nil, err
	}
	if !info.IsDir() {
		return nil, fs.ErrInvalid
	}
	return f.store.list(resolved)
}

// Read returns a file. The same name always gives the same *source.File, so spans can be compared.
func (f *FS) Read(name string) (*source.File, error) {
	file, err := f.Peek(name)
	if err != nil {
		return nil, err
	}
	first, _ := f.opened.LoadOrStore(file.Path, file) // two goroutines may have read it at once
	return first.(*source.File), nil
}

// JSON parses a file, once for all callers, who must not change the result. It returns nil, which has no
// values, if the file cannot be read.
func (f *FS) JSON(name string) *manifest.Document {
	file, err := f.Read(name)
	if err != nil {
		return nil
	}
	return source.Derive(file, func() *manifest.Document { return manifest.Parse(file) })
}

// Peek is Read for a search through many files. It keeps none of them, so they need not fit in memory
// together, and its result must not be used for a span.
func (f *FS) Peek(name string) (*source.File, error) {
	name = path.Clean(name)
	if file, ok := f.opened.Load(name); ok {
		return file.(*source.File), nil
	}
	return f.decode(name)
}

// decode reuses a file that is still in memory, along with its tokens.
func (f *FS) decode(name string) (*source.File, error) {
	if earlier, ok := f.peeked.Load(name); ok {
		if file := earlier.(weak.Pointer[source.File]).Value(); file != nil {
			return file, nil
		}
	}
	resolved, info, err := f.store.resolve(name)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, ErrNotRegular
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	}
	data, err := f.store.read(resolved)
	if err != nil {
		return nil, err
	}
	file := source.Decode(name, data)
	if _, isRepeat := f.peeked.Swap(name, weak.Make(file)); !isRepeat {
		f.read.Add(int64(len(data)))
	}
	return file, nil
}

// Ancestors yields a folder and those above it, as far as a lint may read.
func (f *FS) Ancestors(dir string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for ; ; dir = path.Join(dir, "..") {
			if _, err := f.Stat(dir); errors.Is(err, ErrOutside) || !yield(dir) {
				return
			}
		}
	}
}

// Memo computes a fact about a package once. The fact's type is its key.
func Memo[T any](f *FS, compute func(*FS) T) T {
	once, _ := f.memos.LoadOrStore(reflect.TypeFor[T](), sync.OnceValue(func() T { return compute(f) }))
	return once.(func() T)()
}

// BytesRead returns the size of the files read so far. It never waits for a Read.
func (f *FS) BytesRead() int64 { return f.read.Load() }

// WithoutPath drops the machine's path from an error, so that messages are the same everywhere.
func WithoutPath(err error) error {
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		return pathErr.Err
	}
	return err
}
