package lint_test

import (
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"
)

// Another module can name an internal type only by an alias that a public package declares.
func TestPublicSignaturesNameOnlyUsableTypes(t *testing.T) {
	s := surface{named: map[string]string{}, aliased: map[string]bool{}}
	err := filepath.WalkDir(".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case slices.Contains([]string{"internal", "testdata", "node_modules", "examples", "cmd"}, entry.Name()):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		file, err := parser.ParseFile(token.NewFileSet(), name, nil, parser.SkipObjectResolution)
		if err == nil {
			s.add(name, file)
		}
		return err
	})
	if err != nil || len(s.aliased) == 0 {
		t.Fatalf("no alias was seen: %v", err)
	}
	for _, name := range slices.Sorted(maps.Keys(s.named)) {
		if !s.aliased[name] {
			t.Errorf("%s exports %s, which has no public alias", s.named[name], name)
		}
	}
}

type surface struct {
	named   map[string]string // a file that names each internal type
	aliased map[string]bool
}

func (s surface) add(fileName string, file *ast.File) {
	internal := map[string]string{}
	for _, spec := range file.Imports {
		if imported, _ := strconv.Unquote(spec.Path.Value); strings.Contains(imported, "/internal/") {
			internal[path.Base(imported)] = imported
		}
	}
	qualified := func(node ast.Node) string {
		if selector, ok := node.(*ast.SelectorExpr); ok {
			if pkg, ok := selector.X.(*ast.Ident); ok && internal[pkg.Name] != "" {
				return internal[pkg.Name] + "." + selector.Sel.Name
			}
		}
		return ""
	}
	note := func(signature ast.Node) {
		for node := range ast.Preorder(signature) {
			if name := qualified(node); name != "" {
				s.named[name] = fileName
			}
		}
	}
	ast.FileExports(file)
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			if node.Recv == nil || hasExportedReceiver(node) {
				note(node.Type)
			}
			return false
		case *ast.TypeSpec:
			if node.Assign.IsValid() {
				s.aliased[qualified(node.Type)] = true
			}
			note(node.Type)
		case *ast.FuncLit: // var Code = Share(..., func(pass) *model.Code { ... })
			note(node.Type)
			return false
		}
		return true
	})
}

func hasExportedReceiver(method *ast.FuncDecl) bool {
	for node := range ast.Preorder(method.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.IsExported()
		}
	}
	return false
}
