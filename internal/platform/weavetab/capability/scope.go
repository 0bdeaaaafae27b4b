package capability

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/weavetab-lint/weavetab-lint/internal/model/behavior"
	"github.com/weavetab-lint/weavetab-lint/internal/text/lazy"
)

// Any stands for text that is not known.
const Any = "*"

const (
	home = "~"
	temp = "/tmp"
	// storage holds the storage folder of every plugin.
	storage = home + "/.weavetab/plugins/"
)

// A Scope is what a use reaches among the things that a list can name.
type Scope interface {
	// String writes it with Any for what is not known.
	String() string
	// Entry is what to put in the list, or "" when that cannot be told.
	Entry() string
	regions() []region
}

// whole is the scope of a use whose grant is a flag.
type whole struct{}

func (whole) String() string    { return "" }
func (whole) Entry() string     { return "" }
func (whole) regions() []region { return []region{{open: true}} }

// anything is a scope of which nothing is known.
type anything struct{ whole }

func (anything) String() string { return Any }

// sameOrigin is where a page's request for a relative address goes.
type sameOrigin struct{ whole }

// SameOrigin is how that scope is written.
const SameOrigin = "(same origin)"

func (sameOrigin) String() string { return SameOrigin }

// A name is that of a desktop application or of a program.
type name string

func (n name) String() string { return string(n) }
func (n name) Entry() string  { return string(n) }

func (n name) regions() []region { return []region{{stem: appStem(string(n))}} }

// A hostName is in lower case and without a port. It starts with "*." when only its domain is known.
type hostName string

func (h hostName) String() string { return string(h) }
func (h hostName) Entry() string  { return string(h) }

func (h hostName) regions() []region { return []region{{hostStem(string(h)), true}} }

var (
	scheme = lazy.Regexp(`^(?i)[a-z*][a-z0-9+.-]*:(//|[^0-9]|$)`)
	// A name that is followed by an unknown is taken as complete if it ends like one: the rest is a path.
	knownHost   = lazy.Regexp(`^(localhost|[^*]+\.[a-z]{2,}|\d+(?:\.\d+){3})\*+$|^([^*]+)$`)
	knownDomain = lazy.Regexp(`\*[^*.]*((?:\.[^*.]+)+\.[a-z]{2,})\**$`)
	port        = lazy.Regexp(`:[\d*]*$`)
)

// hostIn returns the host of a URL, which may lack its scheme.
func hostIn(url string) string {
	url = strings.ToLower(strings.TrimSpace(url))
	if before, rest, ok := strings.Cut(url, "//"); ok && !strings.ContainsAny(before, "/?#") {
		url = rest
	}
	if end := strings.IndexAny(url, `/?#\`); end >= 0 {
		url = url[:end]
	}
	return port().ReplaceAllString(url[strings.LastIndexByte(url, '@')+1:], "")
}

// requested returns the host that a request goes to, or nil for a URL that names none.
func requested(url behavior.Shape) Scope {
	pattern := strings.TrimSpace(url.Pattern(Any))
	switch start := scheme().FindString(pattern); {
	case url.IsNullish():
		return nil
	case url.Kind != behavior.Text, start == "" && strings.HasPrefix(pattern, Any):
		return anything{}
	case start == "" && !strings.HasPrefix(pattern, "//"):
		return sameOrigin{}
	case start != "" && !strings.HasSuffix(start, "//") || strings.HasPrefix(start, "file:"):
		return nil
	}
	name := hostIn(pattern)
	if found := knownHost().FindStringSubmatch(name); found != nil {
		return hostName(found[1] + found[2])
	}
	if found := knownDomain().FindStringSubmatch(name); found != nil {
		return hostName(Any + found[1])
	}
	return anything{}
}

// A place is a file or a folder.
type place struct {
	// stem starts with "~/", "/" or "./". Unless the place is open, a slash is added to its end.
	stem string
	// open says that the path goes on with something unknown.
	open bool
	// folder says that it is touched only for the sake of what is in it.
	folder bool
}

func (p place) String() string {
	if p.open {
		return strings.TrimSuffix(p.Entry(), "/") + "/" + Any
	}
	return cmp.Or(strings.TrimSuffix(p.stem, "/"), "/")
}

func (p place) Entry() string {
	return cmp.Or(p.stem[:strings.LastIndexByte(p.stem, '/')], "/")
}

func (p place) regions() []region { return []region{{p.stem, p.open || p.folder}} }

// ownFolder is the plugin's storage, or its installed package. Neither needs a grant.
type ownFolder struct{ whole }

// regions are where an author may have meant the plugin's own folder.
func (ownFolder) regions() []region { return []region{{"./", true}, {home + "/.weavetab/", true}} }

var (
	userFolder = lazy.Regexp(`^(/home|/Users|[A-Za-z]:/Users)/[^/]+`)
	drive      = lazy.Regexp(`^[A-Za-z]:/`)
)

// newPlace reads the known start of a path. It fails when that leaves the folder in which it starts.
func newPlace(start string, open bool) (place, bool) {
	start = userFolder().ReplaceAllString(strings.ReplaceAll(start, `\`, "/"), home)
	rest := ""
	if open {
		start, rest = path.Split(start)
	}
	first, _, _ := strings.Cut(start, "/")
	stem := strings.TrimSuffix(path.Clean(start), "/") + "/"
	switch {
	case first == home:
		return place{stem: stem + rest, open: open}, strings.HasPrefix(stem, home+"/")
	case !path.IsAbs(start) && !drive().MatchString(start):
		stem = "./" + strings.TrimPrefix(stem, "./")
	}
	return place{stem: stem + rest, open: open}, true
}

// grantedPlace reads an entry of a list of paths. It fails for one that could mean any folder.
func grantedPlace(entry string) (place, bool) {
	entry = strings.TrimSpace(entry)
	for folder, spellings := range folderSpellings {
		if first, _, _ := strings.Cut(strings.ReplaceAll(entry, `\`, "/"), "/"); slices.Contains(spellings, first) {
			entry = folder + entry[len(first):]
		}
	}
	end := strings.IndexAny(entry, "*?[{<$%")
	if end < 0 {
		return newPlace(entry, false)
	}
	granted, ok := newPlace(entry[:end], true)
	return granted, ok && end > 0
}

// isEverywhere reports whether an entry takes in every path, or all of the user's.
func isEverywhere(entry string) bool {
	granted, ok := grantedPlace(entry)
	return strings.Trim(entry, "*/") == "" || ok && (granted.stem == "/" || granted.stem == home+"/") && !strings.Contains(entry, "*.")
}

// isEveryHost reports whether an entry takes in every host, or a whole top-level domain.
func isEveryHost(entry string) bool {
	name := hostIn(entry)
	return strings.Trim(name, "*.") == "" && name != "" || strings.HasPrefix(name, "*.") && slices.Contains([]string{"com", "net", "org", "io"}, name[2:])
}
