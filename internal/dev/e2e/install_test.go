//go:build e2e && unix && install

package e2e

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm"
)

// repository commits the working tree to a new repository, so that no build touches the checkout.
func repository(t *testing.T) string {
	t.Helper()
	dir := t.TempDir()
	git := shell{dir: dir}
	git.run(t, 0, need(t, "git"), "init", "--quiet")
	git.run(t, 0, "git", "--work-tree", checkout, "add", "--all")
	git.run(t, 0, "git", "-c", "user.name=test", "-c", "user.email=test@example.invalid", "commit", "--quiet", "--no-gpg-sign", "--message", "test")
	git.run(t, 0, "git", "reset", "--quiet", "--hard")
	return dir
}

// onlyWith returns a PATH that holds nothing but some programs.
func onlyWith(t *testing.T, programs ...string) []string {
	t.Helper()
	dir := t.TempDir()
	for _, program := range programs {
		if err := os.Symlink(need(t, program), filepath.Join(dir, program)); err != nil {
			t.Fatal(err)
		}
	}
	return []string{"PATH=" + dir}
}

func checkItLints(t *testing.T, command string, env []string) {
	t.Helper()
	shell{plugin(t, nil), env}.run(t, 0, command, "--strict")
	if output := (shell{plugin(t, ungranted), env}).run(t, 1, command); !strings.Contains(output, "permission/missing") {
		t.Errorf("%s found something else:\n%s", command, output)
	}
}

// blocksScripts reports whether npm runs only the install scripts that the user has allowed, as it does from 12.
func blocksScripts(t *testing.T) bool {
	t.Helper()
	return npm.Compare(strings.TrimSpace(shell{}.run(t, 0, need(t, "npm"), "--version", "--silent")), "12.0.0") >= 0
}

// npmInstall installs into a new project, and returns the command.
func npmInstall(t *testing.T, env []string, arguments ...string) string {
	t.Helper()
	project := shell{t.TempDir(), env}
	project.run(t, 0, need(t, "npm"), append([]string{"install", "--save-dev", "--prefix", project.dir}, arguments...)...)
	return filepath.Join(project.dir, "node_modules", ".bin", "weavetab-lint")
}

func TestGoInstall(t *testing.T) {
	bin := t.TempDir()
	shell{checkout, []string{"GOBIN=" + bin, "CGO_ENABLED=0"}}.run(t, 0, "go", "install", "./cmd/weavetab-lint")
	checkItLints(t, filepath.Join(bin, "weavetab-lint"), onlyWith(t))
}

func TestNPMTarballWithoutGo(t *testing.T) {
	source := repository(t)
	lines := strings.Fields(shell{dir: source}.run(t, 0, need(t, "npm"), "pack", "--silent"))
	tarball, withoutGo := filepath.Join(source, lines[len(lines)-1]), onlyWith(t, "node", "sh")

	t.Run("runs without Node", func(t *testing.T) {
		command := npmInstall(t, withoutGo, "--offline", tarball)
		if project := (shell{filepath.Join(command, "../../.."), withoutGo}); blocksScripts(t) {
			checkItLints(t, command, onlyWith(t, "node"))
			project.run(t, 0, need(t, "npm"), "approve-scripts", "weavetab-lint")
			project.run(t, 0, need(t, "npm"), "rebuild", "weavetab-lint")
		}
		checkItLints(t, command, onlyWith(t))
		words := strings.Fields(shell{}.run(t, 0, command, "--version"))
		if version := words[len(words)-1]; filepath.Base(tarball) != "weavetab-lint-"+version+".tgz" {
			t.Errorf("%s calls itself %s", tarball, version)
		}
	})
	t.Run("with scripts ignored", func(t *testing.T) {
		checkItLints(t, npmInstall(t, withoutGo, "--offline", "--ignore-scripts", tarball), onlyWith(t, "node"))
	})
	t.Run("globally", func(t *testing.T) {
		prefix := t.TempDir()
		shell{prefix, withoutGo}.run(t, 0, need(t, "npm"), "install", "--global", "--offline", "--prefix", prefix, "--allow-scripts="+tarball, tarball)
		checkItLints(t, filepath.Join(prefix, "bin", "weavetab-lint"), onlyWith(t))
	})
}

func TestNPMInstallFromGit(t *testing.T) {
	checkItLints(t, npmInstall(t, nil, "--allow-git=root", "git+file://"+repository(t)), onlyWith(t, "node"))
}

func TestPreCommitHook(t *testing.T) {
	preCommit := need(t, "pre-commit")
	// pre-commit sets a GOPATH of its own, which would otherwise download and compile everything again.
	modules := strings.TrimSpace(shell{}.run(t, 0, "go", "env", "GOMODCACHE"))
	project := shell{plugin(t, ungranted), []string{"PRE_COMMIT_HOME=" + t.TempDir(), "GOMODCACHE=" + modules, "CGO_ENABLED=0"}}
	project.run(t, 0, "git", "init", "--quiet")
	// No file that matches is staged, as in a commit that only deletes one.
	if output := project.run(t, 1, preCommit, "try-repo", repository(t)); !strings.Contains(output, "permission/missing") {
		t.Error(output)
	}
}
