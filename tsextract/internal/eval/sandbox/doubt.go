package sandbox

import (
	"maps"
	"slices"
	"strings"

	"github.com/dop251/goja"

	"github.com/weavetab-lint/weavetab-lint/internal/model"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/node"
)

// Doubt ends a trial, if one is under way: the code has used something that a real run may find otherwise.
func (r *Realm) Doubt() {
	if r.trial != nil {
		r.record(&Failure{Cause: model.Undetermined})
		r.VM.Interrupt(r.Failure)
	}
}

// reporting names a logger, and those of its methods and of a request's context that only tell of something.
var reporting = strings.Fields("logger log trace debug verbose info notice warn warning error fatal child sendNotification notify reportProgress")

// use records that the code reads a member of an unknown value, or calls one of that name.
func (r *Realm) use(name string) {
	r.usedUnknown = true
	if !slices.Contains(reporting, name) {
		r.Doubt()
	}
}

// doubtMisses makes it a doubt to read a member that a class of some glue lacks, since the real one has more.
func (r *Realm) doubtMisses() {
	for _, made := range r.glued {
		prototypes := r.rootPrototypes(made)
		for prototype, holder := range prototypes {
			r.OnMiss(prototype, func(_ goja.Value, key string) {
				// A method of its neighbour is a mistake: mcpServer.elicitInput(), for mcpServer.server.elicitInput().
				isNeighbours := slices.ContainsFunc(slices.Collect(maps.Keys(prototypes)), func(other *goja.Object) bool { return slices.Contains(other.GetOwnPropertyNames(), key) })
				if !isNeighbours && !holder.Lacks(key) {
					r.doubtMiss(key)
				}
			})
		}
	}
	r.glued = nil
}

// doubtMiss passes over what awaiting a value and writing it as JSON look for.
func (r *Realm) doubtMiss(key string) {
	if key != "then" && key != "toJSON" {
		r.Doubt()
	}
}

// rootPrototypes returns those of the classes that some glue has made, unless they inherit from another.
func (r *Realm) rootPrototypes(made goja.Value) map[*goja.Object]node.Holder {
	prototypes := map[*goja.Object]node.Holder{}
	classes := []goja.Value{made}
	for _, key := range r.Keys(made) {
		classes = append(classes, r.Get(made, key))
	}
	for _, class := range classes {
		if IsFunction(class) && !r.IsUnknown(class) {
			if prototype := r.Object(r.Get(class, "prototype")); prototype != nil && prototype.Prototype() == r.objectPrototype {
				prototypes[prototype] = node.Holder(r.Text(class, "name") + "()")
			}
		}
	}
	return prototypes
}
