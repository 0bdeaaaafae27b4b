// Package e2e tests the built program through the tools that its users reach it by: npm, the GitHub
// action and pre-commit. The install routes build it afresh, and so need "-tags install". Inputs
// that use up a limit on time or memory need "-tags limits".
package e2e
