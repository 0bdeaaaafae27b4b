//go:build !linux

package ahead

func useHugePages() {}
