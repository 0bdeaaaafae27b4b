// Package e2e tests the built program, on hostile and untidy input and through the tools that its users
// reach it by: npm, the GitHub action and pre-commit. It takes minutes, and so needs "-tags e2e". Add
// "install" for the install routes, and "limits" for inputs that use up a limit on time or memory.
package e2e
