package node

import (
	"net/url"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dop251/goja"
	nodeurl "github.com/dop251/goja_nodejs/url"

	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// Root is where the package seems to be, on every machine. It is deep enough for a path to climb to a
// workspace or to hoisted dependencies.
const Root = "/srv/lint/a/b/c/d/e/f/package"

func absolute(name string) string { return path.Join(Root, name) }

// relative turns a path of the simulated machine into a name for the package's file system.
func relative(name string) string { return between(Root, resolve(name)) }

func between(from, to string) string {
	rel, _ := filepath.Rel(from, to) // both are absolute
	return filepath.ToSlash(rel)
}

func resolve(segments ...string) string {
	resolved := Root
	for _, segment := range segments {
		if path.IsAbs(segment) {
			resolved = "/"
		}
		resolved = path.Join(resolved, segment)
	}
	return resolved
}

func join(segments ...string) string {
	joined := strings.Join(slices.DeleteFunc(segments, func(s string) bool { return s == "" }), "/")
	cleaned := path.Clean(joined)
	if strings.HasSuffix(joined, "/") && cleaned != "/" {
		return cleaned + "/"
	}
	return cleaned
}

func dirname(name string) string {
	return path.Dir(name[:max(len(strings.TrimRight(name, "/")), min(len(name), 1))])
}

func basename(name string) string {
	name = strings.TrimRight(name, "/")
	return name[strings.LastIndex(name, "/")+1:]
}

func extname(name string) string { return path.Ext(strings.TrimLeft(basename(name), ".")) }

func fileURL(name string) string { return (&url.URL{Scheme: "file", Path: name}).String() }

// pathOfURL returns the path of a file URL, and any other text as it is.
func pathOfURL(text string) string {
	if parsed, err := url.Parse(text); err == nil && parsed.Scheme == "file" {
		return parsed.Path
	}
	return text
}

func (p *Process) pathModule() goja.Value {
	module := p.StandIn("node:path", sandbox.Members{
		"sep":        "/",
		"delimiter":  ":",
		"join":       text(p, join),
		"normalize":  text(p, join),
		"dirname":    text(p, func(a ...string) string { return dirname(a[0]) }),
		"basename":   text(p, func(a ...string) string { return strings.TrimSuffix(basename(a[0]), a[1]) }),
		"extname":    text(p, func(a ...string) string { return extname(a[0]) }),
		"isAbsolute": text(p, func(a ...string) bool { return path.IsAbs(a[0]) }),
		"relative": text(p, func(a ...string) string {
			if rel := between(resolve(a[0]), resolve(a[1])); rel != "." {
				return rel
			}
			return ""
		}),
		"parse": text(p, func(a ...string) goja.Value {
			base, root := basename(a[0]), ""
			if path.IsAbs(a[0]) {
				root = "/"
			}
			return p.NewObject(sandbox.Members{
				"root": root, "dir": dirname(a[0]), "base": base, "ext": extname(base), "name": strings.TrimSuffix(base, extname(base)),
			})
		}),
	})
	p.Set(module, "posix", module)
	// Node reads the segments from the last, and stops at one that is absolute.
	checked := p.Checked("node:path.resolve", text(p, resolve))
	p.Set(module, "resolve", func(call goja.FunctionCall) goja.Value {
		call.Arguments = slices.Clone(call.Arguments)
		for i, segment := range call.Arguments {
			if goja.IsString(segment) && path.IsAbs(segment.String()) {
				copy(call.Arguments, slices.Repeat([]goja.Value{segment}, i))
			}
		}
		return checked(call)
	})
	p.NameAPI(p.Object(module.Get("resolve")), "node:path.resolve")
	return module
}

func (p *Process) urlModule() goja.Value {
	library := p.exportsOf(nodeurl.Require)
	constructor := p.Run(urlGlue, library.Get("URL"), p.VM.ToValue(func(call goja.FunctionCall) goja.Value {
		input, base := call.Argument(0).String(), call.Argument(1).String()
		if p.HasUnknownText(input + base) {
			return p.Unknown("URL()")
		}
		// goja_nodejs roots a relative path before it applies the base, so that is done here.
		if parsed, err := url.Parse(base); err == nil && parsed.IsAbs() {
			if resolved, err := parsed.Parse(input); err == nil {
				input = resolved.String()
			}
		}
		return p.VM.ToValue(input)
	}))
	return p.StandIn("node:url", sandbox.Members{
		"URL":             constructor,
		"URLSearchParams": library.Get("URLSearchParams"),
		"fileURLToPath":   text(p, func(a ...string) string { return pathOfURL(a[0]) }),
		"pathToFileURL": text(p, func(a ...string) goja.Value {
			return p.Must(p.VM.New(constructor, p.VM.ToValue(fileURL(resolve(a[0])))))
		}),
	})
}

// exportsOf loads a module of goja_nodejs without its require, which reads the disk.
func (p *Process) exportsOf(load func(*goja.Runtime, *goja.Object)) *goja.Object {
	exports := p.VM.NewObject()
	load(p.VM, p.NewObject(sandbox.Members{"exports": exports}))
	return exports
}
