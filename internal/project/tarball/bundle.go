package tarball

import (
	"archive/zip"
	"errors"
	"io"
	"path"
	"strings"
)

// IsBundle reports whether a path is named like an MCP bundle, or like a desktop extension as those were called.
func IsBundle(name string) bool {
	extension := strings.ToLower(path.Ext(name))
	return extension == ".mcpb" || extension == ".dxt"
}

// ReadBundle returns the files of a bundle by name. It is a zip archive with no top folder.
func ReadBundle(packed io.ReaderAt, size int64) (map[string]string, error) {
	archive, err := zip.NewReader(packed, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) { // add refuses such an entry by name
		return nil, errors.New("it is cut short, or is not a zip archive")
	}
	pkg := newExtraction(0)
	for _, entry := range archive.File {
		body, err := entry.Open() // which yields no more than the declared size
		if err != nil {
			return nil, err
		}
		err = pkg.add(entry.Name, int64(min(entry.UncompressedSize64, MaxSize+1)), entry.Mode().IsRegular(), body)
		body.Close()
		if err != nil {
			return nil, err
		}
	}
	return pkg.contents, nil
}
