package secret

import (
	"iter"
	"strings"
)

// anchors finds many short ASCII words in one pass over a text, whatever their case.
type anchors struct {
	words []string
	// groups holds the indexes of the words that start alike. The first is empty.
	groups  [][]int
	groupOf [1 << 16]uint8 // by pairAt
}

// pairAt returns two bytes as one number, with the bit set that makes an ASCII letter lower case.
func pairAt(text string, i int) uint16 { return uint16(text[i])<<8 | uint16(text[i+1]) | 0x2020 }

// newAnchors takes up to 255 words of at least two bytes.
func newAnchors(words []string) *anchors {
	a := &anchors{words: words, groups: make([][]int, 1)}
	for i, word := range words {
		pair := pairAt(word, 0)
		if a.groupOf[pair] == 0 {
			a.groupOf[pair], a.groups = uint8(len(a.groups)), append(a.groups, nil)
		}
		a.groups[a.groupOf[pair]] = append(a.groups[a.groupOf[pair]], i)
	}
	return a
}

// in yields the offset and the index of each word in text, in order.
func (a *anchors) in(text string) iter.Seq2[int, int] {
	return func(yield func(int, int) bool) {
		for at := range len(text) - 1 {
			group := a.groupOf[pairAt(text, at)]
			if group == 0 {
				continue
			}
			for _, i := range a.groups[group] {
				if end := at + len(a.words[i]); end <= len(text) && strings.EqualFold(text[at:end], a.words[i]) && !yield(at, i) {
					return
				}
			}
		}
	}
}

// occurIn reports whether text holds any of the words.
func (a *anchors) occurIn(text string) bool {
	for range a.in(text) {
		return true
	}
	return false
}
