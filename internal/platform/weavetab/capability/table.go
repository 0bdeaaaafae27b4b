package capability

import (
	"regexp"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// The grants whose values are lists.
const (
	domains    = "network.domains"
	readFiles  = "filesystem.read"
	writeFiles = "filesystem.write"
	apps       = "desktop.apps"
)

const (
	readConfig  = "config.read"
	writeConfig = "config.write"
)

// demands maps APIs to grants. "*" is any other method of its receiver. The SDK's documents name an
// activity for each cdp flag and no methods, so a method that fits two flags is content with either.
// The flags that ctx.extension needs are in host.ExtensionMethods, since the host checks them.
var demands = demandTable([]struct{ receiver, methods, needs, excuses string }{
	{"tab", "evaluate", "cdp.evaluate", ""},
	{"tab", "extract waitForSelector", "cdp.evaluate cdp.dom", ""},
	{"tab", "url title", "", "cdp.evaluate"},
	{"tab", "isAvailable", "", ""},

	{"session.Runtime", "evaluate callFunctionOn compileScript runScript addBinding", "cdp.evaluate", ""},
	{"session.Runtime", "*", "", "cdp.evaluate"},
	{"session.Page", "addScriptToEvaluateOnNewDocument addScriptToEvaluateOnLoad", "cdp.evaluate", ""},
	{"session.Debugger", "evaluateOnCallFrame", "cdp.evaluate", ""},

	{"session.Page", "navigate navigateToHistoryEntry reload", "cdp.navigate", ""},
	{"session.Target", "createTarget", "cdp.navigate", ""},
	{"session.Page", "getNavigationHistory resetNavigationHistory stopLoading", "", "cdp.navigate"},

	{"session.Page", "captureScreenshot startScreencast", "cdp.screenshot", ""},
	{"session.Page", "printToPDF captureSnapshot", "", "cdp.screenshot"},

	{"session.Input", "dispatchMouseEvent dispatchTouchEvent dispatchDragEvent emulateTouchFromMouseEvent synthesizeTapGesture", "cdp.click cdp.input", ""},
	{"session.Input", "*", "cdp.input", ""},

	{"session.DOM", "focus setFileInputFiles", "cdp.dom cdp.input", ""},
	{"session.DOM", "enable disable", "", "cdp.dom"},
	{"session.DOM", "*", "cdp.dom", ""},
	{"session.DOMSnapshot", "captureSnapshot getSnapshot", "cdp.dom", ""},
	{"session.Page", "setDocumentContent", "cdp.dom", ""},
	{"session.Accessibility", "*", "", "cdp.dom"},
	{"session.CSS", "*", "", "cdp.dom"},
	{"session.DOMDebugger", "*", "", "cdp.dom"},
	{"session.DOMStorage", "*", "", "cdp.dom"},
	{"session.Overlay", "*", "", "cdp.dom"},

	// The manifest allows further keys under cdp, and "cookies" says all that these do.
	{"session.Network", "getCookies getAllCookies setCookie setCookies deleteCookies clearBrowserCookies", "cdp.network cdp.cookies", ""},
	{"session.Storage", "getCookies setCookies clearCookies", "cdp.network cdp.cookies", ""},
	{"session.Network", "setRequestInterception continueInterceptedRequest", "network.intercept", "cdp.network"},
	{"session.Network", "setBlockedURLs", "network.intercept cdp.network", ""},
	{"session.Network", "enable disable", "", "cdp.network network.intercept"},
	{"session.Network", "*", "cdp.network network.intercept", ""},
	{"session.Fetch", "disable", "", "cdp.network network.intercept"},
	{"session.Fetch", "*", "network.intercept", "cdp.network"},

	{"ctx.extension", "setHudState", "", "extension.overlay"}, // where the SDK's documents put it
	{"ctx.extension", "injectScript", "", "cdp.evaluate"},
	{"ctx.extension", "mountPanel", "", "extension.scripts"},
	{"ctx.extension", "clearThought", "", "extension.hud"},
	{"ctx.extension", "clearPanel", "", "extension.overlay extension.hud"},

	{"ctx.storage", "get getJSON getWithExpiry list loadConfig", readConfig, ""},
	{"ctx.storage", "set setJSON setWithExpiry delete clear remember pruneExpired saveConfig", writeConfig, readConfig},
	{"ctx.storage", "getPath getConfigPath", "", readConfig + " " + writeConfig},

	{"ctx.desktop", "listApps getApp getTargets", apps, ""},
	{"ctx.desktop", "isAvailable", "", apps},
})

func demandTable(rows []struct{ receiver, methods, needs, excuses string }) map[string]demand {
	table := map[string]demand{}
	for _, row := range rows {
		for method := range strings.FieldsSeq(row.methods) {
			table[row.receiver+"."+method] = demand{strings.Fields(row.needs), strings.Fields(row.excuses)}
		}
	}
	return table
}

// scriptExcuses are the grants that a page script gives a reason for, by what it says.
var scriptExcuses = []struct {
	grant string
	says  func() *regexp.Regexp
}{
	{"cdp.click", lazy.Regexp(`\.click\(|MouseEvent|PointerEvent`)},
	{"cdp.input", lazy.Regexp(`\.value\s*=[^=]|KeyboardEvent|InputEvent`)},
	{"cdp.navigate", lazy.Regexp(`location(\.href)?\s*=[^=]|location\.(assign|replace|reload)\(|history\.(back|forward|go)\(`)},
}

var (
	browsing = []string{"cdp", "network"}
	outside  = []string{"network", "filesystem"}

	// powers lists the categories of the grants that the holder of a value can use.
	powers = map[string][]string{
		"ctx": {"cdp", "network", "extension", "config", "desktop"}, "tab": {"cdp"}, "session": browsing,
		"ctx.extension": {"extension", "cdp"}, "ctx.storage": {"config"}, "ctx.config": {"config"}, "ctx.desktop": {"desktop"},
		"fetch": {"network"}, "node:fs": {"filesystem"},
	}

	// unmodelled lists the same for APIs whose calls, unless their effect is known, may reach anything.
	unmodelled = map[string][]string{
		"node:net": {"network"}, "node:tls": {"network"}, "node:dgram": {"network"}, "node:dns": {"network"}, "node:http2": {"network"},
		"node:fs": {"filesystem"}, "node:sqlite": {"filesystem"},
		"node:worker_threads": outside, "node:cluster": outside, "Worker": outside, "require": outside,
	}

	// localFunction matches those among them that only test a string, or work on what is open already.
	localFunction = lazy.Regexp(`^(isIP(v4|v6)?|(read|write|close|fstat|fsync)(Sync)?)$`)

	subscriptions = strings.Fields("on once off addListener removeListener removeAllListeners")
	// commonMethods are those of the host's objects whose names say nothing on an unknown receiver.
	commonMethods = strings.Fields("get set delete clear list")

	// inert are the dependencies that reach nothing by themselves.
	inert = strings.Fields(`zod @weavetab/sdk @vampaz/webmcp-kit fastmcp @modelcontextprotocol/server @modelcontextprotocol/node
		@modelcontextprotocol/sdk/server @modelcontextprotocol/sdk/types.js @modelcontextprotocol/sdk/shared
		@modelcontextprotocol/sdk/experimental/tasks zod-to-json-schema`)

	// anyAccess are the functions of node:fs that come before reading and writing alike.
	anyAccess = strings.Fields("access exists stat lstat statfs realpath readlink pathExists")
	// folderAccess are those that a grant for something inside the folder accounts for.
	folderAccess = strings.Fields("mkdir mkdirp ensureDir readdir opendir")
	// copies read their first path, where a move changes both.
	copies = strings.Fields("copyFile cp copy link symlink")
)

// indicators are names that suggest the use of a list, where nothing else about the code is known.
var indicators = map[string][]string{
	domains:    strings.Fields("fetch request WebSocket EventSource http https axios got ky"),
	readFiles:  strings.Fields("readFile readFileSync readdir readdirSync createReadStream"),
	writeFiles: strings.Fields("writeFile writeFileSync appendFile appendFileSync createWriteStream mkdir mkdirSync unlink unlinkSync rm rmSync rename renameSync"),
}

// steeringSettings tell by its name whether a setting may choose what is reached. A wrong match
// only keeps a grant from being called unused.
var steeringSettings = []struct {
	category string
	name     func() *regexp.Regexp
}{
	{"network", lazy.Regexp(`(?i)(\?|ur[il]|host|hostname|base|endpoint|server|domain|origin|region|instance|mirror|api|site|provider)s?$`)},
	{"filesystem", lazy.Regexp(`(?i)(\?|dir|directory|folder|path|file|root|location|_home)s?$`)},
}

// listKeys gives the keys under which each list may be written. The "allowed" ones are in no schema,
// which manifest/unknown-key reports, but they do tell the reader.
var listKeys = map[string][]string{
	domains:    {"domains", "hosts", "allowedDomains"},
	readFiles:  {"read", "allowedPaths"},
	writeFiles: {"write", "allowedPaths"},
	apps:       {"apps"},
}

// appAliases are the names that the SDK takes for one application.
var appAliases = map[string]string{"code": "vs code", "vscode": "vs code", "visual studio code": "vs code"}

// folderSpellings are the ways to write the home and the temporary folder, in code or in a grant.
var folderSpellings = map[string][]string{
	home: {"node:os.homedir()", "node:os.userInfo().homedir", "process.env.HOME", "process.env.USERPROFILE", "$HOME", "${HOME}", "%USERPROFILE%"},
	temp: {"node:os.tmpdir()", "process.env.TMPDIR", "$TMPDIR", "${TMPDIR}", "%TEMP%", "%TMP%"},
}
