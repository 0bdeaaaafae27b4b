//go:build !long

package seeded

// Long says that the build tag "long" asks for the full form of each test.
const Long = false
