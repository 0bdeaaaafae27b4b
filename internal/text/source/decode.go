package source

import (
	"bytes"
	"encoding/binary"
	"strings"
	"unicode/utf16"
)

// Decode makes a file of saved bytes. UTF-16, which Windows PowerShell writes by default, is converted,
// so that it can be linted and quoted like any other text.
func Decode(path string, data []byte) *File {
	order := utf16Order(data)
	if order == nil {
		return &File{Path: path, Text: string(data)}
	}
	units := make([]uint16, len(data)/2)
	for i := range units {
		units[i] = order.Uint16(data[2*i:])
	}
	return &File{Path: path, Text: BOM + strings.TrimPrefix(string(utf16.Decode(units)), BOM), UTF16: true}
}

// utf16Order knows UTF-16 by its byte order mark, or by two ASCII characters that each have a zero byte.
func utf16Order(data []byte) binary.ByteOrder {
	ascii := func(low, high int) bool {
		return len(data) >= 4 && data[high]|data[high+2] == 0 && data[low] != 0 && data[low+2] != 0
	}
	switch {
	case len(data)%2 != 0:
		return nil
	case bytes.HasPrefix(data, []byte{0xFF, 0xFE}), ascii(0, 1):
		return binary.LittleEndian
	case bytes.HasPrefix(data, []byte{0xFE, 0xFF}), ascii(1, 0):
		return binary.BigEndian
	default:
		return nil
	}
}
