package flow

// A trie is a persistent sparse array. It is as tall as its highest index needs.
type trie[T any] struct {
	root   *branch[T]
	height int // levels above the leaves
}

const (
	trieBits  = 3
	trieWidth = 1 << trieBits
)

// A branch has children or, at the lowest level, leaves.
type branch[T any] struct {
	children [trieWidth]*branch[T]
	leaves   *[trieWidth]T
}

func digit(index, level int) int { return index >> (level * trieBits) % trieWidth }

func (t trie[T]) holds(index int) bool { return index>>((t.height+1)*trieBits) == 0 }

func (t trie[T]) taller() trie[T] {
	if t.root != nil {
		t.root = &branch[T]{children: [trieWidth]*branch[T]{t.root}}
	}
	t.height++
	return t
}

func (t trie[T]) get(index int) (item T) {
	if !t.holds(index) {
		return item
	}
	node := t.root
	for level := t.height; level > 0; level-- {
		node = node.child(digit(index, level))
	}
	return node.leaf(digit(index, 0))
}

func (t trie[T]) set(index int, item T) trie[T] {
	for !t.holds(index) {
		t = t.taller()
	}
	path, old := make([]branch[T], t.height+1), t.root
	for level := t.height; level > 0; level-- {
		if old != nil {
			path[level] = *old
		}
		old = old.child(digit(index, level))
		path[level].children[digit(index, level)] = &path[level-1]
	}
	path[0].leaves = new([trieWidth]T)
	if old != nil {
		*path[0].leaves = *old.leaves
	}
	path[0].leaves[digit(index, 0)] = item
	t.root = &path[t.height]
	return t
}

// merge combines the items of two tries, and skips what they share. Combine also reports whether its
// result is y. What only one trie has is taken as it is, unless lone is set.
func (t trie[T]) merge(other trie[T], lone bool, combine func(index int, x, y T) (T, bool)) trie[T] {
	for t.height < other.height {
		t = t.taller()
	}
	for other.height < t.height {
		other = other.taller()
	}
	t.root = t.root.merge(other.root, 0, t.height, lone, combine)
	return t
}

func (b *branch[T]) merge(other *branch[T], prefix, level int, lone bool, combine func(index int, x, y T) (T, bool)) *branch[T] {
	switch {
	case b == other, b == nil && !lone:
		return other
	case other == nil && !lone:
		return b
	}
	var merged branch[T]
	if level == 0 {
		merged.leaves = new([trieWidth]T)
	}
	isOther := other != nil
	for i := range trieWidth {
		var same bool
		if level == 0 {
			merged.leaves[i], same = combine(prefix<<trieBits|i, b.leaf(i), other.leaf(i))
		} else {
			merged.children[i] = b.child(i).merge(other.child(i), prefix<<trieBits|i, level-1, lone, combine)
			same = merged.children[i] == other.child(i)
		}
		isOther = isOther && same
	}
	if isOther {
		return other
	}
	return new(merged)
}

func (b *branch[T]) child(i int) *branch[T] {
	if b == nil {
		return nil
	}
	return b.children[i]
}

func (b *branch[T]) leaf(i int) (item T) {
	if b != nil {
		item = b.leaves[i]
	}
	return item
}
