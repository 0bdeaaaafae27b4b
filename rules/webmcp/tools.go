package webmcp

import (
	"github.com/weavetab-lint/weavetab-lint/analyzers"
	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/text/jsontree"
	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
	"github.com/weavetab-lint/weavetab-lint/rules/rule"
)

var needsCode = rule.Needs(analyzers.Code)

// eachTool makes a check of the tools on a page that are objects.
func eachTool(check func(*rule.Pass, *model.Definition)) func(*rule.Pass) {
	return func(pass *rule.Pass) {
		for _, d := range rule.Get(pass, analyzers.Code).Definitions {
			if d.Page != nil && d.Fields.Type() == jsontree.Object {
				check(pass, d)
			}
		}
	}
}

func eachKitTool(check func(*rule.Pass, *model.Definition)) func(*rule.Pass) {
	return eachTool(func(pass *rule.Pass, d *model.Definition) {
		if d.Page.API.IsKit() {
			check(pass, d)
		}
	})
}

// siteOf is empty when the code was not evaluated.
func siteOf(pass *rule.Pass) *model.Site {
	if site := rule.Get(pass, analyzers.Code).Site; site != nil {
		return site
	}
	return &model.Site{}
}

// inputOf needs analyzers.Served.
func inputOf(pass *rule.Pass, d *model.Definition) *jsontree.Value {
	return rule.Get(pass, analyzers.Served).Of(d).Input.JSON
}

// lacks reports whether an object is known to have nothing under a key.
func lacks(object *jsontree.Value, key string) bool {
	return object.Get(key) == nil && !object.HidesKeys()
}

// mayConfirm reports whether the kit may ask the user before it runs a tool.
func mayConfirm(d *model.Definition) bool {
	confirmation := d.Fields.Get("confirmation")
	return d.Page.API.IsKit() && (confirmation.Get("required").Truthy() || confirmation.HidesKeys() || d.Fields.HidesKeys())
}

// at returns where a field of a tool is written.
func at(d *model.Definition, key string) source.Span {
	member := d.Fields.Member(key)
	return member.KeySpan.Or(member.Value.Where()).Or(d.Span)
}
