package flow

import "slices"

// The sets here are short immutable slices that grow at their ends, so two of them often share a start.
// Each function returns its first operand itself when that is the result.

// identical compares slices by address, which is how sharing is noticed in constant time.
func identical[S ~[]E, E any](a, b S) bool {
	return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0])
}

// writable returns a slice that began as original, copied unless that has happened already.
func writable[S ~[]E, E any](s, original S, room int) S {
	if identical(s, original) {
		return append(make(S, 0, len(s)+room), s...)
	}
	return s
}

// sharedStart counts the elements with which both begin.
func sharedStart[E comparable](a, b []E) (count int) {
	most := min(len(a), len(b))
	if identical(a[:most], b[:most]) {
		return most
	}
	for count < most && a[count] == b[count] {
		count++
	}
	return count
}

// missing returns the elements of a that b lacks.
func missing[E comparable](a, b []E) []E {
	shared := sharedStart(a, b)
	return without(a[shared:], func(element E) bool { return slices.Contains(b[shared:], element) })
}

func union[E comparable](a, b []E) []E {
	if added := missing(b, a); len(added) > 0 {
		return slices.Concat(a, added)
	}
	return a
}

func common[E comparable](a, b []E) []E {
	lost := missing(a, b)
	if kept := len(a) - len(lost); identical(a[kept:], lost) {
		return a[:kept]
	}
	return without(a, func(element E) bool { return slices.Contains(lost, element) })
}

func without[S ~[]E, E any](s S, drop func(E) bool) S {
	if !slices.ContainsFunc(s, drop) {
		return s
	}
	return slices.DeleteFunc(slices.Clone(s), drop)
}

// A cache holds the results of a pure function. The zero cache is ready for use.
type cache[K comparable, V any] map[K]V

func (c *cache[K, V]) get(key K, compute func() V) V {
	result, ok := (*c)[key]
	if !ok {
		result = compute()
		if *c == nil {
			*c = cache[K, V]{}
		}
		(*c)[key] = result
	}
	return result
}
