package source

import (
	"testing"
	"unicode/utf8"
)

func FuzzPositions(f *testing.F) {
	f.Add([]byte(BOM + "a\r\n😀é\r\xff\n"))
	f.Add([]byte("\xff\xfe{\x00\n\x00\x3d\xd8"))
	f.Add([]byte("5 \xb0C")) // Latin-1
	f.Fuzz(func(t *testing.T, data []byte) {
		file := Decode("a", data)
		if file.UTF16 && !utf8.ValidString(file.Text) {
			t.Fatalf("decoded as %q", file.Text)
		}
		for number := 1; number <= file.LineCount(); number++ {
			line, column := file.Line(number), 1
			for i, r := range line.Text() {
				want := Position{Line: number, Column: column}
				if got := file.Position(line.Start + i); got != want {
					t.Fatalf("offset %d is at %v, want %v", line.Start+i, got, want)
				}
				if got := file.Offset(want); got != line.Start+i {
					t.Fatalf("%v is offset %d, want %d", want, got, line.Start+i)
				}
				column += UTF16Len(string(r))
			}
		}
	})
}
