package jsontree

import "testing"

func TestFollow(t *testing.T) {
	leaf, unknown := NewBool(true), &Value{Kind: Unknown}
	root := NewObject().Set("a/~1", NewArray(leaf)).Set("0", leaf).Set("", leaf).Set("unknown", unknown)
	for pointer, want := range map[string]*Value{
		"":                               root,
		"/":                              leaf,
		"/0":                             leaf,
		"/" + EscapeStep("a/~1") + "/0":  leaf,
		"/" + EscapeStep("a/~1") + "/1":  nil,
		"/" + EscapeStep("a/~1") + "/-1": nil,
		"/unknown/deeper":                unknown,
	} {
		if got := root.Follow(pointer).Value; got != want {
			t.Errorf("%q: got %s, want %s", pointer, got.JSON(), want.JSON())
		}
	}
}
