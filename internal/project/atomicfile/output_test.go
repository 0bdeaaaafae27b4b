//go:build unix

package atomicfile_test

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/project/atomicfile"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

var errForeign = errors.New("it is no report")

func check(t *testing.T, errs ...error) {
	t.Helper()
	if err := errors.Join(errs...); err != nil {
		t.Fatal(err)
	}
}

// enter makes a checkout the working directory, and returns a writer that replaces only "report ...".
func enter(t *testing.T) func(name, text string) error {
	top, err := filepath.EvalSymlinks(t.TempDir())
	checkout := filepath.Join(top, "checkout")
	check(t, err, os.MkdirAll(checkout+"/.git", 0o755), os.Mkdir(checkout+"/out", 0o755))
	t.Chdir(checkout)
	return func(name, text string) error {
		return atomicfile.Output{
			Name: name,
			Checkout: func(dir string) string {
				return map[bool]string{true: checkout}[strings.HasPrefix(dir, checkout)]
			},
			MayReplace: func(old []byte) error {
				return map[bool]error{false: errForeign}[strings.HasPrefix(string(old), "report")]
			},
		}.Write([]byte(text))
	}
}

func content(name string) string {
	data, _ := os.ReadFile(name)
	return string(data)
}

func TestOnlyAnEarlierOutputIsReplaced(t *testing.T) {
	write := enter(t)
	for old, want := range map[string]error{"": nil, "\n": nil, "report 1": nil, "{}": errForeign} {
		check(t, os.WriteFile("a", []byte(old), 0o644))
		if err := write("a", "report 2"); !errors.Is(err, want) || (content("a") == old) != (want != nil) {
			t.Errorf("%q became %q, with %v", old, content("a"), err)
		}
	}
}

func TestRefusalsAreKnownBeforehand(t *testing.T) {
	write := enter(t)
	check(t, os.WriteFile("locked", []byte("report 1"), 0o444))
	for name, want := range map[string]error{"locked": atomicfile.ErrReadOnly, "out": files.ErrNotRegular, "absent/a": os.ErrNotExist, "locked/a": syscall.ENOTDIR} {
		if early, late := (atomicfile.Output{Name: name}).Check(), write(name, "report 2"); !errors.Is(early, want) || !errors.Is(late, want) {
			t.Errorf("%s: got %v, and then %v", name, early, late)
		}
	}
	check(t, atomicfile.Output{Name: "new"}.Check())
	if left, _ := os.ReadDir("."); content("locked") != "report 1" || len(left) != len([]string{".git", "locked", "out"}) {
		t.Errorf("%v are left", left)
	}
}

func TestLinks(t *testing.T) {
	write := enter(t)
	check(t, os.Symlink("out/real", "inside"), os.Symlink("../new", "outside"), os.Symlink("..", "folder"), os.Symlink("outside", "chain"),
		os.Symlink(".git/config", "git"), os.Symlink("checkout/out", "../users-own"), os.Symlink("circle", "circle"))
	for _, name := range []string{"outside", "folder/new", "chain", "git", "../users-own/../outside"} {
		if err := write(name, "report"); !errors.Is(err, atomicfile.ErrLeavesCheckout) || content("../new")+content(".git/config") != "" {
			t.Errorf("%s: %v", name, err)
		}
	}
	for _, name := range []string{"inside", "../users-own/real"} {
		if err := write(name, "report "+name); err != nil || content("out/real") != "report "+name {
			t.Errorf("%s: %v", name, err)
		}
	}
	if _, err := os.Readlink("inside"); err != nil || write("circle", "report") == nil {
		t.Errorf("a link was replaced: %v", err)
	}
	check(t, write("../named-outright", "report"))
}

func TestOwnerAndModeStay(t *testing.T) {
	write := enter(t)
	owner := [2]int{os.Getuid(), os.Getgid()}
	if owner[0] == 0 {
		owner = [2]int{1234, 5678}
	}
	check(t, os.WriteFile("a", nil, 0o600), os.Chown("a", owner[0], owner[1]), os.Chmod("a", 0o751), write("a", "report"))
	info, err := os.Stat("a")
	check(t, err)
	if stat := info.Sys().(*syscall.Stat_t); [2]int{int(stat.Uid), int(stat.Gid)} != owner || info.Mode() != 0o751 {
		t.Errorf("it belongs to %d:%d, with %v", stat.Uid, stat.Gid, info.Mode())
	}
}

func TestAFullDiskLosesNothing(t *testing.T) {
	write := enter(t)
	var limit syscall.Rlimit
	check(t, write("out/a", "report 1"), syscall.Getrlimit(syscall.RLIMIT_FSIZE, &limit))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &syscall.Rlimit{Cur: 1 << 20, Max: limit.Max}))
	failure := write("out/a", strings.Repeat("report", 1<<20))
	check(t, syscall.Setrlimit(syscall.RLIMIT_FSIZE, &limit))
	if left, _ := os.ReadDir("out"); failure == nil || content("out/a") != "report 1" || len(left) != 1 {
		t.Errorf("got %v, and %v are left", failure, left)
	}
}

func TestPipes(t *testing.T) {
	write := enter(t)
	check(t, syscall.Mkfifo("named", 0o600))
	got := make(chan string)
	go func() { got <- content("named") }()
	check(t, write("named", "report"))
	if text := <-got; text != "report" {
		t.Errorf("a named pipe got %q", text)
	}

	from, to, err := os.Pipe()
	check(t, err, write(fmt.Sprint("/dev/fd/", to.Fd()), "report"), to.Close())
	if data, _ := io.ReadAll(from); string(data) != "report" {
		t.Errorf("a descriptor got %q", data)
	}
}
