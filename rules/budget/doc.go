// Package budget checks a plugin's agent instructions against the limits of the SDK and the host, and
// what tools cost in context.
package budget
