package fix

import (
	"bytes"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"

	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// A change is one file's text before and after the fixes.
type change struct {
	target       string // the name with links resolved
	saved, fixed *source.File
	encode       func(text string) []byte // as the file is saved
}

// open is stricter than a lint, which may also read the workspace and the dependencies.
func open(root string, disk *files.FS, name string) (*change, error) {
	target, err := disk.Resolve(name)
	if err != nil {
		return nil, err
	}
	if !filepath.IsLocal(target) || slices.Contains(strings.Split(target, "/"), "node_modules") {
		return nil, files.ErrOutside
	}
	data, err := os.ReadFile(filepath.Join(root, target))
	if err != nil {
		return nil, files.WithoutPath(err)
	}
	saved := source.Decode(name, data)
	for _, encode := range encoders {
		if bytes.Equal(encode(saved.Text), data) {
			return &change{target: target, saved: saved, fixed: saved, encode: encode}, nil
		}
	}
	return nil, errors.New("it is not valid UTF-16, so saving it would change other text")
}

// encoders undo source.Decode, in each of the ways that it can go.
var encoders = []func(text string) []byte{
	func(text string) []byte { return []byte(text) },
	inUTF16(unicode.LittleEndian), inUTF16(unicode.BigEndian),
}

func inUTF16(order unicode.Endianness) func(string) []byte {
	return func(text string) []byte {
		data, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(strings.TrimPrefix(text, source.BOM))) // every rune encodes
		return data
	}
}

// encoded returns the fixed text in the file's own encoding. Text that was UTF-16 starts with a byte order
// mark, and a fix asks for UTF-8 by removing that.
func (c *change) encoded() []byte {
	if !strings.HasPrefix(c.fixed.Text, source.BOM) {
		return []byte(c.fixed.Text)
	}
	return c.encode(c.fixed.Text)
}
