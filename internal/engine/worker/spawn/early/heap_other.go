//go:build !linux

package early

func useHugePages() {}
