package model

import "github.com/weavetab-lint/weavetab-lint/internal/text/js"

// Spellings counts the places where the package's code has a name as a whole string, a key or a
// member. A mention within a longer text, or in a comment, is not one.
func (c *Code) Spellings(name string) int {
	count := 0
	for _, file := range c.Sources {
		for range js.Of(file).Strings(name) {
			count++
		}
		for token := range js.Of(file).Find(name) {
			if token.IsMember() || token.Previous().Is("{", ",", "async", "as") {
				count++
			}
		}
	}
	return count
}
