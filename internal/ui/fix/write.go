package fix

import (
	"bytes"
	"fmt"
	"os"

	"github.com/weavetab-lint/weavetab-lint/internal/project/atomicfile"
)

// Write replaces the changed files. None is replaced until all the new texts are on disk.
func (p *Plan) Write() error {
	root, err := os.OpenRoot(p.root) // refuses a link that leads out, also one made after the lint
	if err != nil {
		return err
	}
	defer root.Close()
	staged := map[*change]*atomicfile.Staged{}
	defer func() {
		for _, file := range staged {
			file.Discard()
		}
	}()
	stage := func(c *change) error {
		file, err := atomicfile.Stage(root, c.target, c.encoded())
		if err == nil {
			staged[c] = file
		}
		return err
	}
	verify := func(c *change) error {
		data, err := root.ReadFile(c.target)
		if err == nil && !bytes.Equal(data, c.encode(c.saved.Text)) {
			return ErrChanged
		}
		return err
	}
	commit := func(c *change) error { return staged[c].Commit() }
	for _, step := range []func(*change) error{stage, verify, commit} {
		for _, name := range p.Files() {
			if err := step(p.changes[name]); err != nil {
				return fmt.Errorf("cannot fix %s: %w", name, err)
			}
		}
	}
	return nil
}
