package capability

import (
	"slices"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/weavetab/host"
)

// A demand is what an API asks of the permissions. See Use for the two lists.
type demand struct{ needs, excuses []string }

func demandOf(api behavior.Path) (demand, bool) {
	receiver, _ := behavior.Split(api)
	asked, ok := demands[api]
	if !ok {
		asked, ok = demands[receiver+"."+Any]
	}
	if guard := guardOf(api); guard != nil {
		for _, flag := range guard.Flags {
			asked = asked.and(demand{needs: []string{"extension." + flag}})
		}
		ok = true
	}
	return asked, ok
}

func (d demand) and(other demand) demand {
	return demand{slices.Concat(d.needs, other.needs), slices.Concat(d.excuses, other.excuses)}
}

// excused is the demand of an API that may or may not be used in a way that needs its grant.
func (d demand) excused() demand { return demand{excuses: slices.Concat(d.needs, d.excuses)} }

func guardOf(api behavior.Path) *host.ExtensionMethod {
	receiver, name := behavior.Split(api)
	if method, ok := host.ExtensionMethods[name]; ok && receiver == "ctx.extension" {
		return &method
	}
	return nil
}

func powersOf(holder behavior.Path) []string {
	if startsWith(holder, behavior.Session) {
		return browsing
	}
	return powers[holder]
}
