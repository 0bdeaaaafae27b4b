package diff

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/weave/workspace"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// FindPins returns the pins of the named workspace file. With no name it takes the new release's,
// or else the one that Weave would find from the working directory, or else the old release's.
//
// A pin of the old release's workspace lasts as long as its plugin name does, since Weave refuses
// changed settings under a name that it knows.
func FindPins(named, oldPath, newPath string) ([]workspace.Pin, error) {
	if named != "" {
		found, err := readWorkspace(named)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", named, err)
		}
		return found.Pins(), nil
	}
	dirs := []string{newPath}
	if dir, err := os.Getwd(); err == nil {
		for ; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	var pins []workspace.Pin
	if old, err := readWorkspace(filepath.Join(oldPath, workspace.FileName)); err == nil {
		pins = old.Pins()
	}
	for _, dir := range dirs {
		if current, err := readWorkspace(filepath.Join(dir, workspace.FileName)); err == nil {
			return append(slices.DeleteFunc(pins, func(pin workspace.Pin) bool { return current.Plugin(pin.Plugin) == nil }), current.Pins()...), nil
		}
	}
	return pins, nil
}

func readWorkspace(name string) (*workspace.Workspace, error) {
	folder, err := files.OnDisk(filepath.Dir(name), nil)
	if err != nil {
		return nil, files.WithoutPath(err)
	}
	file, err := folder.Read(filepath.Base(name))
	if err != nil {
		return nil, err
	}
	root := manifest.Parse(file).Root
	if root == nil {
		return nil, errors.New("it is not JSON")
	}
	return workspace.Read(root), nil
}
