package worker

import "testing"

func TestHeapGoal(t *testing.T) {
	for _, test := range []struct {
		name             string
		live, read, want uint64 // MiB
	}{
		{"a small lint never collects", 4, 0, 68},
		{"a bundle is parsed without collecting", 20, 2, 200},
		{"a large one stays frugal", 300, 13, 420},
		{"one that cannot is given room", 400, 13, 600},
	} {
		if got := heapGoal(test.live<<20, test.read<<20) >> 20; got != test.want {
			t.Errorf("%s: got %d MiB, want %d", test.name, got, test.want)
		}
	}
}
