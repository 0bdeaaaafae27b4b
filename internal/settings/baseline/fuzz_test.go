package baseline

import (
	"maps"
	"testing"
)

func FuzzDecode(f *testing.F) {
	f.Add(`{"version": 1, "findings": [{"file": "a", "rule": "b/c", "fingerprint": "d", "count": 2}, {"count": -1}, null]}`)
	f.Fuzz(func(t *testing.T, text string) {
		read, err := Decode(text)
		if err != nil {
			return
		}
		if again, err := Decode(string(read.Encode())); err != nil || !maps.Equal(read, again) {
			t.Fatalf("%v came back as %v: %v", read, again, err)
		}
	})
}
