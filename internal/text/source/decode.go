package source

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
)

// Decode makes a file of saved bytes. UTF-16 with a byte order mark, which Windows PowerShell writes by default,
// is converted, so that it can be linted and quoted like any other text.
func Decode(path string, data []byte) *File {
	if !bytes.HasPrefix(data, []byte{0xFF, 0xFE}) && !bytes.HasPrefix(data, []byte{0xFE, 0xFF}) {
		return &File{Path: path, Text: string(data)}
	}
	text, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewDecoder().Bytes(data) // bad units become U+FFFD
	return &File{Path: path, Text: BOM + string(text), UTF16: true}
}

// TextOf is the text of saved bytes without a byte order mark, for a reader that needs no positions.
func TextOf(data []byte) string { return strings.TrimPrefix(Decode("", data).Text, BOM) }
