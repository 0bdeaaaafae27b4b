package secret

import (
	"slices"
	"strings"
	"sync"

	"github.com/weavetab-lint/weavetab-lint/internal/text/source"
)

// Mask overwrites credentials, and what may be credentials, with asterisks. Byte offsets and line breaks
// stay as they are.
func Mask(text string) string {
	m, s := NewMasker(nil), scan(text)
	m.learn(s)
	return maskUnnamed(m.maskKnown(overwrite(text, s.all()), text))
}

// A Masker is [Mask] for one package. It learns the package's credentials from where they stand, and
// then hides them wherever they turn up: without their name, or cut short by whatever quotes them.
//
// Leaks is safe for concurrent use, and so are the methods that mask, once learning is over.
type Masker struct {
	spared []string
	files  sync.Map // *source.File to func() *maskedFile
	// pieces holds every window of each distinctive value. For one that starts a value it gives the
	// length of the shortest such value, and otherwise 0.
	pieces map[string]int
	// words holds the other values, such as "swordfish", by their first bytes.
	words map[string][]namedValue
}

type namedValue struct{ name, value string }

// Sizes in bytes.
const (
	window    = 6       // the shortest value that is known by itself
	maxPieces = 1 << 20 // beyond this, a credential is still masked where it stands
)

// NewMasker returns a Masker that never takes one of the spared values, such as tools' names, for a secret.
func NewMasker(spared []string) *Masker {
	return &Masker{spared: slices.Sorted(slices.Values(spared)), pieces: map[string]int{}, words: map[string][]namedValue{}}
}

type maskedFile struct {
	*scanned
	strictly, widely func() string
}

// file searches a file once.
func (m *Masker) file(file *source.File) *maskedFile {
	get, _ := m.files.LoadOrStore(file, sync.OnceValue(func() *maskedFile {
		s := scan(file.Text)
		return &maskedFile{
			scanned:  s,
			strictly: sync.OnceValue(func() string { return overwrite(s.text, s.strict) }),
			widely:   sync.OnceValue(func() string { return overwrite(s.text, s.all()) }),
		}
	}))
	return get.(func() *maskedFile)()
}

// Leaks is [Leaks] for a file, which the Masker need not search again.
func (m *Masker) Leaks(file *source.File) []Match { return m.file(file).leaks() }

// LearnFile takes in the credentials of a file.
func (m *Masker) LearnFile(file *source.File) { m.learn(m.file(file).scanned) }

func (m *Masker) learn(s *scanned) {
	for _, match := range s.all() {
		if match.Kind != settingKind { // STORAGE_KEY="notes2" is one
			m.remember(match.name, match.hiddenIn(s.text), match.Certain)
		}
	}
}

func (m *Masker) remember(name, value string, isCertain bool) {
	const maxAlike = 16
	switch _, isSpared := slices.BinarySearch(m.spared, value); {
	case isSpared || isStandIn(value) || len(m.pieces) > maxPieces:
	case isCertain || isDistinctive(value):
		for i := 1; i+window <= len(value); i++ {
			if piece := value[i : i+window]; !m.knows(piece) {
				m.pieces[piece] = 0
			}
		}
		if known := m.pieces[value[:window]]; known == 0 || len(value) < known {
			m.pieces[value[:window]] = len(value)
		}
	case name != "":
		if start, word := value[:minVariety], (namedValue{name, value}); len(m.words[start]) < maxAlike && !slices.Contains(m.words[start], word) {
			m.words[start] = append(m.words[start], word)
		}
	}
}

// Text masks any text of the package.
func (m *Masker) Text(text string) string {
	return m.maskKnown(overwrite(text, scan(text).all()), text)
}

// Message is Text for a sentence about the package. It also hides quoted values that look drawn, and one
// that is a mere word where its name is given too: `the default of "password" is "swordfish"`.
func (m *Masker) Message(text string) string {
	var matches []Match
	for at := 1; len(m.words) > 0 && at+minVariety <= len(text); at++ {
		if text[at-1] != '"' {
			continue
		}
		for _, word := range m.words[text[at:at+minVariety]] {
			end := at
			for end < len(text) && end-at < len(word.value) && text[end] == word.value[end-at] {
				end++
			}
			if text[at:end] != word.name && strings.Contains(text, word.name) && (end-at == len(word.value) || end-at >= minPassword) {
				matches = append(matches, Match{hideFrom: at, End: end})
			}
		}
	}
	return maskUnnamed(overwrite(m.Text(text), matches))
}

// Span returns the masked text of a span. All of the file is searched, because a cut or a line break may
// fall inside a credential.
func (m *Masker) Span(span source.Span) string {
	const margin = 64 // bytes; enough to recognise a known value that the span cuts
	text := span.File.Text
	from, to := max(span.Start-margin, 0), min(span.End+margin, len(text))
	return maskUnnamed(m.maskKnown(m.file(span.File).widely()[from:to], text[from:to]))[span.Start-from : span.End-from]
}

// SpanStrictly is Span for [MaskStrictly].
func (m *Masker) SpanStrictly(span source.Span) string {
	return m.file(span.File).strictly()[span.Start:span.End]
}

// maskKnown hides, in masked, each known value or telling part of one that original has at that offset.
func (m *Masker) maskKnown(masked, original string) string {
	var matches []Match
	for start := 0; len(m.pieces) > 0 && start+window <= len(original); start++ {
		whole, isKnown := m.pieces[original[start:start+window]]
		if !isKnown {
			continue
		}
		end := start + window
		for end < len(original) && m.knows(original[end+1-window:end+1]) {
			end++
		}
		if isTelling(original[start:end], whole) {
			matches = append(matches, Match{hideFrom: start, End: end})
		}
		start = end - window
	}
	return overwrite(masked, matches)
}

func maskUnnamed(text string) string { return overwrite(text, searchUnnamed(text)) }

func (m *Masker) knows(piece string) bool {
	_, isKnown := m.pieces[piece]
	return isKnown
}

// isTelling spares a short word that a credential merely holds, such as "postgres" in "postgres2024".
// Whole is the length of the value that part starts, or 0.
func isTelling(part string, whole int) bool {
	const minStart = 12
	return len(part) >= minToken || whole > 0 && len(part) >= min(whole, minStart) || len(part) >= minPassword && changesIn(part) >= 2
}
