package flow

import (
	"slices"
	"strings"

	"github.com/dop251/goja/ast"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/tsextract/internal/flow/hazard"
)

const (
	storagePath = "ctx.storage.getPath"
	realPath    = "node:fs.realpath"
	workingDir  = "process.cwd()"
	moduleURL   = "import.meta.url"
)

// pathFunction returns the model of a function of node:path, or nil. Constants are not normalised, so
// that rules can see a parent segment.
func pathFunction(path behavior.Path) builtIn {
	switch path {
	case "node:path.join", "node:path.normalize":
		return func(c invocation) value { return c.joinPath(c.arguments, false) }
	case "node:path.resolve":
		return func(c invocation) value { return c.joinPath(c.arguments, true) }
	case "node:path.relative":
		return func(c invocation) value { return c.cut(c.argument(1), nil, 0, normalised|relative) }
	case "node:path.dirname":
		return func(c invocation) value {
			return c.asText(c.argument(0)).each(func(a *atom) value {
				if a.isTainted() || len(a.parts) == 0 {
					return value{a}
				}
				return c.concat(nil, value{a}, constant("/.."))
			})
		}
	case "node:path.basename":
		return func(c invocation) value {
			name := c.cut(c.argument(0), nil, hazard.Path|hazard.Host, 0)
			return name.retaint(func(t *taint) { t.assure(refuted(flaw{behavior.Insufficient, c.at, hazard.Path})) })
		}
	case "node:path.extname":
		return func(c invocation) value { return c.cut(c.argument(0), c.at, hazard.Path|hazard.Host, 0) }
	case "node:path.parse":
		return func(c invocation) value {
			name := c.cut(c.argument(0), nil, hazard.Path|hazard.Host, 0)
			return c.allocate(record{fields: []field{{name: "base", value: name}, {name: "name", value: name}, {name: "dir", value: c.argument(0)}}, spread: unknown}, c.at)
		}
	case "node:path.format":
		return func(c invocation) value {
			parts := c.argument(0)
			return c.concat(c.at, c.option(parts, "dir", "root").or(constant(".")), constant("/"), c.option(parts, "base", "name"), c.option(parts, "ext"))
		}
	case "node:path.isAbsolute":
		return func(c invocation) value {
			return c.asText(c.argument(0)).each(func(a *atom) value {
				return guard(a, c.at, func(t *taint, before []part) (absolute, other ruling) {
					if len(before) == 0 && !t.is(restarts) {
						absolute, other = clears(hazard.Dash), clears(hazard.Absolute)
					}
					return absolute, other
				})
			})
		}
	}
	return nil
}

func (in *interpreter) cut(v value, at ast.Node, lost hazard.Set, traits trait) value {
	return in.asText(v).each(func(a *atom) value { return a.pieces(at, lost, traits) })
}

func (c invocation) joinPath(segments []value, resolves bool) value {
	var pieces []value
	for i, v := range segments {
		if i > 0 && identical(v, segments[i-1]) && v.isTainted() { // a list was spread
			pieces[len(pieces)-1] = pieces[len(pieces)-1].retaint(rejoin)
			continue
		}
		if i > 0 {
			pieces = append(pieces, constant("/"))
		}
		pieces = append(pieces, c.asText(v).each(func(a *atom) value {
			return value{a.retaint(func(index int, t *taint) {
				t.traits |= normalised
				if t.spliced == nil && len(segments) > 1 {
					t.spliced, t.traits, t.hazards = c.at, t.traits|inPath, t.hazards&^hazard.Members
				}
				if resolves {
					t.hazards &^= hazard.Dash
				}
				if resolves && index == 0 {
					t.traits = t.traits&^relative | restarts
				} else if i > 0 {
					t.traits &^= restarts | relative
				}
			})}
		}))
	}
	if len(pieces) == 0 {
		return text(part{from: workingDir})
	}
	return c.concat(nil, pieces...).each(func(a *atom) value { return value{tidy(a, resolves).filled()}.placed(c.at) })
}

// filled marks a path that cannot be empty, so that a fallback after it is not taken.
func (a *atom) filled() *atom {
	if a.truth == truthy {
		return a
	}
	return a.with(func(a *atom) { a.truth = truthy })
}

// tidy does what normalising does at either end: nothing climbs above "/", and resolving drops a
// separator at the end.
func tidy(a *atom, resolves bool) *atom {
	if len(a.parts) > 1 && a.parts[0].from == "" && strings.Trim(a.parts[0].constant, "/") == "" {
		a = a.retaint(func(_ int, t *taint) { t.hazards &^= hazard.Parent })
	}
	if last := len(a.parts) - 1; resolves && last >= 0 && strings.HasSuffix(a.parts[last].constant, "/") && spell(a.parts) != "/" {
		trimmed := append(slices.Clone(a.parts[:last]), part{constant: strings.TrimRight(a.parts[last].constant, "/")})
		return a.with(func(a *atom) { a.parts = text(trimmed...)[0].parts })
	}
	return a
}

// inStorage is the result of getPath, which throws for anything outside the plugin's folder.
func inStorage(names value) value {
	folder := part{from: storagePath + "()"}
	return names.each(func(a *atom) value {
		switch {
		case a.isNullish():
			return text(folder)
		case a.kind != textKind:
			return text(folder, part{constant: "/"}, blank)
		default:
			inside := a.retaint(func(_ int, t *taint) { t.hazards &^= hazard.Path | hazard.Members })
			return text(append([]part{folder, {constant: "/"}}, inside.parts...)...)
		}
	})
}

func asURL(v value) value {
	return v.each(func(a *atom) value {
		if a.kind != textKind {
			a = anyText[0]
		}
		return value{a.with(func(a *atom) { a.isURL, a.truth = true, truthy })}
	})
}

func parseURL(c invocation) value {
	c.mayFail()
	if len(c.arguments) < 2 {
		return asURL(c.asText(c.argument(0)))
	}
	return asURL(c.resolveURL(c.argument(1), c.argument(0), c.at))
}

// resolveURL puts a reference after its base, unless it can name a host by itself.
func (in *interpreter) resolveURL(base, reference value, at ast.Node) value {
	return in.asText(reference).each(func(a *atom) value {
		if len(a.parts) > 0 && (a.parts[0].isTaint() && in.known(a).settle(a.parts[0].taint).hazards.Has(hazard.Host) || hazard.Origin(a.parts[0].constant) != "") {
			return value{a}
		}
		if strings.HasPrefix(spell(a.parts), "/") {
			return in.concat(at, base, value{a})
		}
		return in.concat(at, base, constant("/"), value{a})
	})
}

func (a *atom) isFileURL() bool {
	return len(a.parts) > 0 && (a.parts[0].from == moduleURL || strings.HasPrefix(a.parts[0].constant, "file:"))
}

func (in *interpreter) urlMember(a *atom, name string, at ast.Node) value {
	// Only for the module's own URL: code that is handed URLs of any scheme reads their paths for other ends.
	if _, isConstant := a.constant(); a.isFileURL() && (isConstant || a.parts[0].from == moduleURL) {
		in.read(&behavior.Read{Of: behavior.FileURL, Name: name}, at)
	}
	switch name {
	case "href":
		return in.asText(value{a}).inForm(behavior.AsString)
	case "hostname", "host", "origin":
		if len(a.parts) > 0 && a.parts[0].isTaint() {
			// Unlike other pieces it keeps every hazard, so that a test of it speaks for the whole URL.
			return text(a.parts[0])[0].pieces(nil, 0, hostname).retaint(func(t *taint) {
				if t.form == asSent {
					t.form = hostOf
				}
			})
		}
		if name == "origin" && len(a.parts) > 0 {
			return text(start(a.parts), blank)
		}
	case "searchParams":
		if t := a.taint(); t != nil && t.hazards.Has(hazard.Query) {
			parameter := taint{subject: subject{t.name, t.storedBy, decoded, at}, hazards: hazard.Any}
			return in.allocate(record{class: "Map", rest: tainted(parameter)}, at)
		}
	case "pathname":
		return a.pieces(at, hazard.Parent|hazard.Host|hazard.Query|hazard.Newline|hazard.DoubleQuote|hazard.Backtick, 0)
	}
	if !aURL.Has(name) && !in.mayBeOptional(name) {
		return lacking
	}
	return unknown
}

// changeURL is an assignment to a part of a URL.
func (in *interpreter) changeURL(url *atom, name string, v value, at ast.Node) value {
	switch name {
	case "pathname":
		origin := url.parts[:min(len(url.parts), 1)]
		if !slices.ContainsFunc(origin, part.isTaint) && len(origin) > 0 {
			return asURL(in.concat(at, text(start(origin)), constant("/"), v))
		}
	case "hostname", "host", "href":
		return asURL(in.asText(v))
	}
	return value{url}
}
