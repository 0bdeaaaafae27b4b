package capability

import (
	"maps"
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

// suspect returns the grants that code with some names in it may use. It goes by names alone, so its
// answer can keep a grant from being called unused, and can never demand one.
func suspect(names map[string]bool) map[string]bool {
	grants := map[string]bool{}
	for name, words := range indicators {
		grants[name] = holdsAny(names, words)
	}
	apis := slices.Collect(maps.Keys(demands))
	for method := range host.ExtensionMethods {
		apis = append(apis, "ctx.extension."+method)
	}
	for _, api := range apis {
		receiver, method := behavior.Split(api)
		_, holder := behavior.Split(receiver)
		// A method of CDP is written with its domain. Other receivers are often renamed.
		needsHolder := startsWith(receiver, behavior.Session) || slices.Contains(commonMethods, method)
		if (method == Any || names[method]) && (!needsHolder || names[holder]) {
			asked, _ := demandOf(api)
			for _, name := range asked.excused().excuses {
				grants[name] = true
			}
		}
	}
	grants[readConfig] = grants[readConfig] || names["config"]
	return grants
}
