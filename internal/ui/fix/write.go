package fix

import (
	"crypto/rand"
	"errors"
	"fmt"
	"os"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Write replaces the changed files. Each new text is first written in full beside its file, and
// nothing is replaced unless that worked for all. So at any moment a file is either old or new.
func (p *Plan) Write() error {
	root, err := os.OpenRoot(p.root) // refuses a link that leads out, also one made after the lint
	if err != nil {
		return err
	}
	defer root.Close()
	staged := map[string]string{}
	defer func() {
		for _, temporary := range staged {
			_ = root.Remove(temporary) // gone already if it was renamed
		}
	}()
	stage := func(c *change) error {
		staged[c.target] = c.target + "." + rand.Text() + ".tmp"
		return c.writeBeside(root, staged[c.target])
	}
	verify := func(c *change) error { return c.verify(root) }
	replace := func(c *change) error { return root.Rename(staged[c.target], c.target) }
	for _, step := range []func(*change) error{stage, verify, replace} {
		for _, name := range p.Files() {
			if err := step(p.changes[name]); err != nil {
				return fmt.Errorf("cannot fix %s: %w", name, err)
			}
		}
	}
	return nil
}

func (c *change) writeBeside(root *os.Root, temporary string) error {
	const ownerWrite = 0o200
	info, err := root.Lstat(c.target)
	switch {
	case err != nil:
		return err
	case !info.Mode().IsRegular():
		return ErrChanged
	case info.Mode()&ownerWrite == 0:
		return errors.New("it is read-only")
	}
	file, err := root.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return err
	}
	_, err = file.WriteString(c.fixed.Text)
	return errors.Join(err, file.Chmod(info.Mode().Perm()), file.Sync(), file.Close())
}

func (c *change) verify(root *os.Root) error {
	data, err := root.ReadFile(c.target)
	if err == nil && source.Decode(c.target, data).Text != c.saved.Text {
		return ErrChanged
	}
	return err
}
