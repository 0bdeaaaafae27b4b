package secret

import (
	"iter"
	"strings"
)

// anchors finds many short ASCII words in one pass over a text, whatever their case.
type anchors struct {
	words  []string
	opens  [1 << 16]bool    // by pair: some word starts with it
	byPair map[uint16][]int // indexes into words
}

// pairAt returns two bytes as one number, with the bit set that makes an ASCII letter lower case.
func pairAt(text string, i int) uint16 { return uint16(text[i])<<8 | uint16(text[i+1]) | 0x2020 }

// newAnchors takes words of at least two bytes.
func newAnchors(words []string) *anchors {
	a := &anchors{words: words, byPair: map[uint16][]int{}}
	for i, word := range words {
		pair := pairAt(word, 0)
		a.opens[pair], a.byPair[pair] = true, append(a.byPair[pair], i)
	}
	return a
}

// in yields the offset and the index of each word in text, in order.
func (a *anchors) in(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := range len(text) - 1 {
			pair := pairAt(text, at)
			if !a.opens[pair] {
				continue
			}
			for _, i := range a.byPair[pair] {
				if end := at + len(a.words[i]); end <= len(text) && strings.EqualFold(text[at:end], a.words[i]) && !yield(at, i) {
					return
				}
			}
		}
	}
}
