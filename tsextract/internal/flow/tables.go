package flow

import (
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/load/bundle"
)

// spellings are the beginnings of paths that mean another.
var spellings = []struct{ written, means string }{
	{"globalThis", ""}, {"global", ""}, {"window", ""}, {"self", ""}, {bundle.ImportMeta, "import.meta"},
	{"ctx.tab", behavior.Tab}, {"ctx.session", behavior.Session}, {"ctx.getSession()", behavior.Session},
	{"zod.z", "zod"}, {host.SDK + ".TabClient()", behavior.Tab}, {host.SDK + ".DesktopClient()", "ctx.desktop"},
	{"got.extend()", "got"}, {"ky.create()", "ky"}, {"ky.extend()", "ky"},
	{"ctx.storage.getDirectory", storagePath},
	{"node:process", "process"}, {"node:console", "console"}, {"node:url.URL", "URL"}, {"node:buffer.Buffer", "Buffer"},
	{"node:url.URLSearchParams", "URLSearchParams"}, {"node:timers.setTimeout", "setTimeout"}, {"node:timers.setInterval", "setInterval"},
	{"node:timers.setImmediate", "setImmediate"},
	{"node:fs/promises", "node:fs"}, {"node:fs.promises", "node:fs"}, {"fs-extra", "node:fs"}, {"graceful-fs", "node:fs"},
	{"node:path/posix", "node:path"}, {"node:path.posix", "node:path"}, {"node:path.win32", "node:path"}, {"pathe", "node:path"},
	{"node:assert/strict", "node:assert"}, {"node:assert.strict", "node:assert"},
	{"node-fetch", "fetch"}, {"cross-fetch", "fetch"}, {"fetch.fetch", "fetch"}, {"undici.fetch", "fetch"},
	{"document.location", "location"},
}

var (
	// hostedRoots begin the paths of what a host passes to a root.
	hostedRoots = []string{behavior.Context, behavior.Tab, behavior.Session, behavior.HostConfig, behavior.Original, behavior.RequestContext, "hook"}
	// capabilities are the values whose holder can do what permissions are about.
	capabilities = []string{
		behavior.Context, behavior.Tab, behavior.Session, "ctx.extension", "ctx.storage", "ctx.desktop", "ctx.config", "fetch", "node:fs",
	}
	// settings are the user's choices.
	settings = []string{"process.env", "process.argv", "process.platform", "import.meta.main", "ctx.config", behavior.HostConfig}
	// answers begin the paths of plain data.
	answers      = strings.Fields("fetch(). node:crypto.random crypto.random node:fs.read node:fs.stat node:os. uuid.v setTimeout() setInterval() performance.")
	knownGlobals = strings.Fields("console process fetch setTimeout setInterval setImmediate queueMicrotask Request Response Headers document")

	// timers gives the position from which each passes its arguments on to its callback.
	timers = map[behavior.Path]int{"setTimeout": 2, "setInterval": 2, "setImmediate": 1, "process.nextTick": 1}
	// A function of a dependency with one of assertionWords in its name may throw on a bad value, and a
	// method with one of predicateWords may tell.
	assertionWords = strings.Fields("assert validate check ensure verify guard parse invariant")
	predicateWords = strings.Fields("is has can valid test match matches allow allows allowed safe inside within contains permit permits")
	// knownSanitizers return a text that is harmless where their makers mean it to be used.
	knownSanitizers = strings.Fields(`sanitize-filename filenamify slugify @sindresorhus/slugify shell-quote.quote shell-escape
		uuid.v3 uuid.v5 md5 lodash.kebabCase lodash.snakeCase lodash.camelCase qs.stringify query-string.stringify`)

	browserLibraries = strings.Fields("playwright playwright-core @playwright/test patchright puppeteer puppeteer-core puppeteer-extra")
	// switches are common options that take no value, so the word after one can be an option too.
	switches = strings.Fields("--all --force --json --quiet --verbose --oneline --recursive --dry-run --cached --hard --stat --name-only --porcelain -la -rf -sL")
	// gitMethods are those of simple-git that pass a text on as a word of its own.
	gitMethods = strings.Fields(`raw checkout checkoutBranch checkoutLocalBranch clone diff diffSummary fetch log merge pull push rebase reset revparse show
		branch tag listRemote`)
	// takesNoOptions are the programs to which no option does harm.
	takesNoOptions = strings.Fields("echo printf true which")
	// One with one of lookUpWords may search an allow-list. On an object of unknown origin, it is mostly a cache.
	lookUpWords = strings.Fields("get find exist exists lookup")

	// cdpDomains are those of the Chrome DevTools Protocol that act on a page or the browser.
	cdpDomains = strings.Fields(`Accessibility Animation Audits Browser CSS CacheStorage DOM DOMDebugger DOMSnapshot DOMStorage
		Debugger Emulation Fetch HeapProfiler IndexedDB Input Log Network Overlay Page Performance Profiler Runtime Security
		ServiceWorker Storage Target Tracing WebAuthn`)
)

// An apiEffect says what an API does, and to which of its arguments.
type apiEffect struct {
	effect behavior.Effect
	// targets are positions of arguments. With option, each is an object with that key.
	targets []int
	option  string
	// isOptional says that there is no effect without that key.
	isOptional bool
	// copies says that the first target is only read.
	copies bool
	// probes marks a use that tells only whether a file exists, or where it leads: guards make them.
	probes bool
}

// effects lists the APIs that rules care about. A page stands for one of a browser library.
var effects = sync.OnceValue(func() map[behavior.Path]apiEffect { return effectTable(effectRows) })

var effectRows = map[string]apiEffect{
	"node:fs.{readFile,readdir,opendir,createReadStream,open,watch,watchFile,glob,readJson,readJSON}": {effect: behavior.ReadsFile, targets: first},
	"node:fs.{access,exists,stat,lstat,statfs,realpath,readlink,pathExists}":                          {effect: behavior.ReadsFile, targets: first, probes: true},
	"node:fs.{writeFile,appendFile,createWriteStream,mkdir,mkdtemp,rm,rmdir,unlink,truncate,chmod,chown,utimes," +
		"outputFile,outputJson,writeJson,writeJSON,ensureDir,ensureFile,mkdirp,emptyDir,remove}": {effect: behavior.WritesFile, targets: first},
	"node:fs.{rename,link,symlink,move}": {effect: behavior.WritesFile, targets: []int{0, 1}},
	"node:fs.{copyFile,cp,copy}":         {effect: behavior.WritesFile, targets: []int{0, 1}, copies: true},

	"{page.setInputFiles}":       {effect: behavior.ReadsFile, targets: []int{last}},
	"{page.pdf,page.screenshot}": {effect: behavior.WritesFile, targets: first, option: "path", isOptional: true},
	"{Bun.file,Deno.readTextFile,Deno.readFile,Deno.readDir,Deno.open}":                                                          {effect: behavior.ReadsFile, targets: first},
	"{Bun.write,Deno.writeTextFile,Deno.writeFile,Deno.remove,Deno.mkdir,rimraf,rimraf.rimraf,rimraf.sync,mkdirp,mkdirp.mkdirp}": {effect: behavior.WritesFile, targets: first},

	"{ssh2.Client().exec,node-ssh.NodeSSH().execCommand}": {effect: behavior.RunsRemoteShell, targets: first},
	"node:child_process.{exec}":                           {effect: behavior.RunsShell, targets: first},
	"shelljs.{exec}":                                      {effect: behavior.RunsShell, targets: first},
	"node:child_process.{execFile,spawn,fork}":            {effect: behavior.RunsProgram, targets: first},
	"{execa,execa.execa,cross-spawn,node-pty.spawn}":      {effect: behavior.RunsProgram, targets: first},

	"{eval,node:vm.runInThisContext,node:vm.runInNewContext,node:vm.runInContext,node:vm.Script,node:vm.compileFunction}": {effect: behavior.Evaluates, targets: first},
	"{run-applescript.runAppleScript}": {effect: behavior.Evaluates, targets: first},
	"{RegExp}":                         {effect: behavior.CompilesPattern, targets: first},
	"{require}":                        {effect: behavior.LoadsModule, targets: first},
	"{Function}":                       {effect: behavior.Evaluates, targets: []int{last}},

	"{fetch,WebSocket,EventSource,ws,ws.WebSocket,undici.request,node:http.get,node:http.request,node:https.get,node:https.request}": request,
	"{axios,axios.create()}":                                                   request,
	"axios.{request,get,post,put,patch,delete,head}":                           request,
	"axios.create().{request,get,post,put,patch,delete,head}":                  request,
	"{got,ky,ofetch.ofetch,undici.stream,node:http2.connect}":                  request,
	"{navigator.sendBeacon}":                                                   request,
	"XMLHttpRequest().{open}":                                                  {effect: behavior.Requests, targets: []int{1}},
	"got.{get,post,put,patch,delete,head,stream}":                              request,
	"ky.{get,post,put,patch,delete,head}":                                      request,
	"playwright.request.newContext().{fetch,get,post,put,patch,delete,head}":   request,
	"superagent.{get,post,put,patch,delete,head}":                              request,
	"{session.Page.navigate,session.Target.createTarget}":                      {effect: behavior.Navigates, targets: first, option: "url"},
	"{page.goto,location.assign,location.replace,location.href,location,open}": {effect: behavior.Navigates, targets: first},

	"{tab.evaluate,page.evaluate,page.evaluateHandle,page.waitForFunction}": {effect: behavior.ScriptsPage, targets: first},
	"{ctx.extension.injectScript}":                                          {effect: behavior.ScriptsPage, targets: []int{1}},
	"{session.Runtime.evaluate}":                                            {effect: behavior.ScriptsPage, targets: first, option: "expression"},
	"{session.Runtime.callFunctionOn}":                                      {effect: behavior.ScriptsPage, targets: first, option: "functionDeclaration"},
	"{session.Page.addScriptToEvaluateOnNewDocument}":                       {effect: behavior.ScriptsPage, targets: first, option: "source"},
}

const last = -1

var (
	first   = []int{0}
	request = apiEffect{effect: behavior.Requests, targets: first}
)

// A scriptRunner is a program that runs the argument after one of its flags.
type scriptRunner struct {
	effect behavior.Effect
	flags  []string
}

var (
	shell         = scriptRunner{behavior.RunsShell, strings.Fields("-c -lc -ic /c /C -Command")}
	evaluator     = scriptRunner{behavior.Evaluates, strings.Fields("-c -e -p --eval")}
	scriptRunners = map[string]scriptRunner{
		"sh": shell, "bash": shell, "zsh": shell, "dash": shell, "cmd": shell, "powershell": shell, "pwsh": shell,
		"node": evaluator, "python": evaluator, "python3": evaluator, "ruby": evaluator, "perl": evaluator, "osascript": evaluator,
	}
)

// effectTable expands "prefix{a,b}", and adds each function's synchronous twin.
func effectTable(groups map[string]apiEffect) map[behavior.Path]apiEffect {
	table := map[behavior.Path]apiEffect{}
	for group, effect := range groups {
		prefix, names, _ := strings.Cut(strings.TrimSuffix(group, "}"), "{")
		for name := range strings.SplitSeq(names, ",") {
			table[prefix+name], table[prefix+name+"Sync"] = effect, effect
		}
	}
	return table
}

// logMethods are what loggers call their methods.
var logMethods = strings.Fields("log trace debug info warn warning error write sendLoggingMessage emitWarning")
