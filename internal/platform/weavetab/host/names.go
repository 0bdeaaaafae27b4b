package host

import "slices"

// A Window is the run of releases in which something exists. A bound is a known release, or empty and so open.
type Window struct{ Since, Until string }

// In reports whether the release lies in the window.
func (w Window) In(h *Host) bool {
	return (w.Since == "" || rank(h.Version) >= rank(w.Since)) && (w.Until == "" || rank(h.Version) <= rank(w.Until))
}

// rank returns the place of a known release among them all, the oldest first.
func rank(version string) int {
	place := slices.IndexFunc(all, func(h *Host) bool { return h.Version == version })
	if place < 0 {
		panic("there is no release " + version)
	}
	return place
}

// A Name is a word that some releases know.
type Name struct {
	Text string
	Window
}

// Names is a vocabulary that changes between releases.
type Names []Name

// Find returns the entry for a word, whichever releases know it.
func (names Names) Find(text string) (Name, bool) {
	for _, name := range names {
		if name.Text == text {
			return name, true
		}
	}
	return Name{}, false
}

// Has reports whether the release knows the word.
func (names Names) Has(h *Host, text string) bool {
	name, ok := names.Find(text)
	return ok && name.In(h)
}

// On lists the words that the release knows.
func (names Names) On(h *Host) []string {
	var known []string
	for _, name := range names {
		if name.In(h) {
			known = append(known, name.Text)
		}
	}
	return known
}

func always(words ...string) Names { return Names{}.since("", words...) }

func (names Names) since(version string, words ...string) Names {
	return names.during(Window{Since: version}, words...)
}

func (names Names) during(window Window, words ...string) Names {
	for _, word := range words {
		names = append(names, Name{word, window})
	}
	return names
}
