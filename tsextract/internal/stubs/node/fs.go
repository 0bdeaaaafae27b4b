package node

import (
	"io/fs"
	"path"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/project/role"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/eval/sandbox"
)

// fileReaders are the operations that answer from the package's own files. Anything else is as on a
// new machine, that is absent, and looking for it counts as reading a setting.
func (p *Process) fileReaders() map[string]sandbox.Native {
	return map[string]sandbox.Native{
		"readFile": p.readFile,
		"readdir":  p.readDir,
		"stat":     p.stat,
		"lstat":    p.stat,
		"access":   func(call goja.FunctionCall) goja.Value { p.stat(call); return goja.Undefined() },
		"realpath": text(p, func(a ...string) string { return resolve(pathOfURL(a[0])) }),
	}
}

func (p *Process) fsModule() goja.Value {
	members := sandbox.Members{
		"promises": p.Require("node:fs/promises"),
		"existsSync": func(call goja.FunctionCall) goja.Value {
			return p.VM.ToValue(p.VM.Try(func() { p.stat(call) }) == nil)
		},
	}
	for name, read := range p.fileReaders() {
		members[name+"Sync"] = read
	}
	return p.StandIn("node:fs", members)
}

func (p *Process) fsPromisesModule() goja.Value {
	members := sandbox.Members{}
	for name, read := range p.fileReaders() {
		members[name] = func(call goja.FunctionCall) goja.Value {
			return p.Resolved(func() goja.Value { return read(call) })
		}
	}
	return p.StandIn("node:fs/promises", members)
}

func (p *Process) nameOf(call goja.FunctionCall) string {
	name := p.fromOutput(relative(pathOfURL(call.Argument(0).String())))
	if written := strings.TrimSuffix(name, ".js") + ".ts"; !p.Files.IsFile(name) && p.asBuilt(written) == name && p.Files.IsFile(written) {
		return written
	}
	return name
}

// fromOutput corrects a name that leaves the package only because the code is run from source, one folder
// above its output: index.ts reads "../package.json", as dist/index.js will.
func (p *Process) fromOutput(name string) string {
	if inner, leaves := strings.CutPrefix(name, "../"); leaves && role.IsTypeScript(p.Launch.Entry) && !p.Files.IsFile(name) && p.Files.IsFile(inner) {
		return inner
	}
	return name
}

// asBuilt gives a TypeScript file the name of its output, for code that is run from source but looks
// for the modules that its build will have.
func (p *Process) asBuilt(name string) string {
	stem, isTypeScript := strings.CutSuffix(name, ".ts")
	if isTypeScript && path.Ext(p.Launch.Entry) == ".ts" && path.Ext(stem) != ".d" && p.Program.Spells(".js") && !p.Program.Spells(".ts") {
		return stem + ".js"
	}
	return name
}

func (p *Process) checkFound(call goja.FunctionCall, err error) {
	if err != nil {
		p.NoteSetting()
		p.Doubt() // the code may have written it
		p.Throw("ENOENT", "ENOENT: no such file or directory, '"+strings.TrimPrefix(call.Argument(0).String(), Root+"/")+"'")
	}
}

func (p *Process) readFile(call goja.FunctionCall) goja.Value {
	file, err := p.Files.Read(p.nameOf(call))
	p.checkFound(call, err)
	if options := call.Argument(1); goja.IsString(options) || goja.IsString(p.Get(options, "encoding")) {
		return p.VM.ToValue(file.Text)
	}
	buffer := p.Get(p.Require("node:buffer"), "Buffer")
	from, _ := goja.AssertFunction(p.Get(buffer, "from"))
	return p.Must(from(buffer, p.VM.ToValue(file.Text)))
}

func (p *Process) readDir(call goja.FunctionCall) goja.Value {
	// The tour makes an unknown value of a failure, and a walk of unknown entries never ends. A plain start
	// must fail, since the folder may hold tools.
	if p.Program.Tolerant && p.HasUnknownText(call.Argument(0).String()) {
		p.NoteSetting()
		return p.VM.NewArray()
	}
	entries, err := p.Files.List(p.nameOf(call))
	p.checkFound(call, err)
	listed := make([]any, len(entries))
	for i, entry := range entries {
		name := p.asBuilt(entry.Name())
		listed[i] = name
		if p.Get(call.Argument(1), "withFileTypes").ToBoolean() {
			described := p.describe(entry.Type())
			p.Set(described, "name", name)
			p.Set(described, "parentPath", path.Clean(call.Argument(0).String()))
			listed[i] = described
		}
	}
	return p.VM.NewArray(listed...)
}

func (p *Process) stat(call goja.FunctionCall) goja.Value {
	info, err := p.Files.Stat(p.nameOf(call))
	if err != nil && p.Get(call.Argument(1), "throwIfNoEntry").StrictEquals(p.VM.ToValue(false)) {
		p.NoteSetting()
		p.Doubt()
		return goja.Undefined()
	}
	p.checkFound(call, err)
	return p.describe(info.Mode())
}

func (p *Process) describe(mode fs.FileMode) *goja.Object {
	return p.StandIn("node:fs.Stats", sandbox.Members{
		"isFile": p.Returning(mode.IsRegular()), "isDirectory": p.Returning(mode.IsDir()), "isSymbolicLink": p.Returning(false),
	})
}
