package lsp

import (
	"path/filepath"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/manifest"
)

// manifestKeyAt returns the key of weavetab.json under the cursor, and what the host does with it.
func manifestKeyAt(file *source.File, offset int) (key, meaning string) {
	if filepath.Base(file.Path) != "weavetab.json" || offset >= len(file.Text) {
		return "", ""
	}
	// An item of a list goes by the list's key.
	pointer := strings.TrimRight(pointerTo(manifest.Parse(file).Root, file.Span(offset, offset+1)), "/0123456789")
	key = strings.ReplaceAll(strings.TrimPrefix(pointer, "/"), "/", ".")
	if permission, ok := strings.CutPrefix(key, "permissions."); ok {
		return key, meaningOfPermission(permission)
	}
	return key, meaningOfKey(key)
}

func meaningOfKey(key string) string {
	switch key {
	case "$schema":
		return "For editors. The host validates the manifest against no schema."
	case "name":
		return "The plugin's name, if package.json has none. From 2.6.4, a blank name hides the package from the host."
	case "displayName":
		return "A second name by which the host's command line finds the plugin."
	case "version":
		return "The plugin's version. Keep it in package.json: from SDK 2.6.3, a build removes this key."
	case "entry":
		return "The file that the host loads, before main in package.json. It must exist exactly as written; the host adds no extension and does not fall back."
	case "instructions":
		return "Text that the host sends to the agent when a client connects. It takes the place of instructions in the code. The SDK's preflight wants 20 to 3,200 characters, in at most 80 lines."
	case "agentsMd":
		return "The file from which 2.6.2 reads instructions when there are no others. Later hosts read no file, and their preflight refuses this key."
	case "engines", "engines.weavetab":
		return "The range of hosts that the plugin suits. From 2.6.4, the range of the SDK in package.json comes first. A mismatch does not stop the plugin from loading."
	case "defaultConfig":
		return "The settings that the host writes to the plugin's configuration file on first load. A defaultConfig in the code, even an empty one, replaces them."
	case "permissions":
		return "What the plugin may do. The host enforces tools, commands, prompts, resources, hooks and extension; the others only inform. From 2.6.4, permissions in the code are ignored."
	case "commands":
		return "Commands that the host advertises to the agent. Listing one does not register it: the code must."
	case "tools", "prompts", "resources":
		return "For display only. The host serves what the code registers, and never compares the two."
	case "description", "author", "authors":
		return "For display only."
	case "middleware":
		return "The SDK's build writes this, and the host does not read it. A hook needs permissions.hooks."
	case "environments", "engines.node", "license", "keywords", "tags", "homepage", "repository", "logo", "banner", "links":
		return "The host does nothing with this key."
	default:
		return ""
	}
}

func meaningOfPermission(permission string) string {
	category, key, _ := strings.Cut(permission, ".")
	const unenforced = " The host does not enforce this: it only informs whoever reads the manifest."
	switch {
	case key == "reason":
		return "Tells the reader why the plugin needs this. The host does not require it; the SDK's preflight wants at least 5 characters."
	case permission == "tools.add", permission == "prompts.add", permission == "resources.add":
		return "Lets the plugin register " + category + ". Unless this is exactly true, the host skips them."
	case permission == "commands.add":
		return "Lets the plugin register commands. Without it, the host skips them."
	case permission == "tools.override":
		return "The exact names of the tools that the plugin may override. The host skips any other override, and knows no wildcard."
	case permission == "tools.remove":
		return "The exact names of the tools that the plugin may remove. Unless the code has a removeTools list, the host removes all of these on load."
	case permission == "tools", permission == "commands", permission == "prompts", permission == "resources":
		return "What the plugin may do with " + category + ". The host enforces it. It must be an object: true grants nothing."
	case category == "hooks":
		return "Lets the plugin's hooks run, each by its own flag. From 2.6.4, the host drops a hook on the plugin object that has none, and logs nothing."
	case category == "extension":
		return "Lets the plugin use ctx.extension, each part by its own flag. From 2.6.4 the flag must be true; 2.6.2 allows all that is not false."
	case category == "cdp":
		return "Declares what the plugin does in the browser." + unenforced
	case permission == "network.intercept":
		return "Declares that the plugin intercepts the browser's requests." + unenforced
	case category == "network":
		return "Declares the hosts that the plugin contacts." + unenforced
	case category == "filesystem", category == "fs":
		return "Declares the paths outside its own folder that the plugin reads or writes." + unenforced
	case category == "config":
		return "Declares that the plugin reads or writes its settings and storage." + unenforced
	case category == "desktop":
		return "Declares the desktop applications that the plugin drives." + unenforced
	default:
		return ""
	}
}
