package tsextract

// Steps follows the parts of a lint that can be left out: an entry, a page beside a server, flow analysis.
// A process that dies at a limit has told its parent which one it was in, so the next attempt can keep the rest.
type Steps struct {
	// OnBegin, if set, is told the name of each step.
	OnBegin func(name string)
	// Failed names the step in which an earlier attempt passed a limit, and Cause says which.
	Failed, Cause string
	// IsLate, if set, reports whether the lint is near its limit on time. A step that asks can then stop
	// by itself, and keep what it has.
	IsLate func() bool
}

// Begin reports whether a step is to be taken.
func (s Steps) Begin(name string) bool {
	if s.OnBegin != nil && name != s.Failed {
		s.OnBegin(name)
	}
	return name != s.Failed
}
