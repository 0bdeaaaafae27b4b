package repository_test

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/seeded"
	"github.com/weavetab-lint/weavetab-lint/internal/platform/npm/repository"
	"github.com/weavetab-lint/weavetab-lint/internal/project/files"
)

type tree = map[string]string

func open(trees ...tree) *repository.Repository {
	all := tree{}
	for _, part := range trees {
		maps.Copy(all, part)
	}
	return repository.Of(files.InMemory(all))
}

func TestMembers(t *testing.T) {
	members := tree{"apps/a/package.json": "{}", "apps/b/deno.json": "{}", "apps/b/deep/package.json": "{}", "apps/.c/package.json": "{}", "apps/node_modules/d/package.json": "{}"}
	for name, c := range map[string]struct {
		root tree
		want string
	}{
		"npm":         {tree{"package.json": "\ufeff" + `{"workspaces": ["./apps/*/"]}`}, "apps/a apps/b ."},
		"Yarn":        {tree{"package.json": `{"workspaces": {"packages": ["apps/{a,x}"]}}`}, "apps/a ."},
		"pnpm":        {tree{"pnpm-workspace.yaml": "packages:\r\n  - 'apps/**'\r\n  - '!apps/a'\r\n"}, "apps/b apps/b/deep"},
		"Deno":        {tree{"deno.jsonc": `{"workspace": ["./apps/b"], /* c */}`}, "apps/b ."},
		"Lerna":       {tree{"lerna.json": `{"packages": ["apps/a"]}`}, "apps/a"},
		"Rush":        {tree{"rush.json": `{"projects": [{"projectFolder": "apps/.c"}]}`}, "apps/.c"},
		"none at all": {tree{"package.json": `{}`}, ""},
	} {
		var dirs []string
		for _, member := range open(members, c.root).Members() {
			dirs = append(dirs, member.Dir)
		}
		if got := strings.Join(dirs, " "); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestSibling(t *testing.T) {
	others := tree{
		"package.json":            `{"workspaces": ["packages/*"]}`,
		"packages/k/package.json": `{"name": "kit", "version": "2.1.0"}`,
		"loose/package.json":      `{"name": "@acme/loose", "version": "1.0.0"}`,
		"other/package.json":      `{"name": "express", "version": "5.0.0"}`,
	}
	for dependency, want := range map[string]string{
		`"kit": "workspace:*"`: "packages/k", `"kit": "^2.0.0"`: "packages/k", `"alias": "workspace:kit@*"`: "packages/k",
		`"alias": "file:../../loose"`: "loose", `"@acme/loose": "^1"`: "loose",
		`"kit": "^1.0.0"`: "", `"kit": "npm:another@2"`: "", `"kit": "github:acme/kit"`: "", `"express": "^5"`: "", `"alias": "file:../../.."`: "",
	} {
		repo := open(others, tree{"packages/s/package.json": `{"name": "@acme/server", "dependencies": {` + dependency + `}}`})
		server, got := repo.At("packages/s"), ""
		if sibling := repo.Sibling(server.Dependencies()[0], server); sibling != nil {
			got = sibling.Dir
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", dependency, got, want)
		}
	}
}

func TestVersion(t *testing.T) {
	const ranged, listed = `{"name": "s", "dependencies": {"zod": "^4.0.0"}}`, `{"dependencies": {"zod": "catalog:"}}`
	for name, c := range map[string]struct {
		files tree
		want  string
	}{
		"no lock file":  {nil, "^4.0.0"},
		"npm, hoisted":  {tree{"package-lock.json": `{"packages": {"node_modules/x/node_modules/zod": {"version": "4.9.9"}, "node_modules/zod": {"version": "4.1.0"}}}`}, "4.1.0"},
		"npm, nested":   {tree{"package-lock.json": `{"packages": {"node_modules/zod": {"version": "3.0.0"}, "p/s/node_modules/zod": {"version": "4.2.0"}}}`}, "4.2.0"},
		"npm, format 1": {tree{"package-lock.json": `{"lockfileVersion": 1, "dependencies": {"zod": {"version": "4.1.0"}}}`}, "4.1.0"},
		"out of date":   {tree{"package-lock.json": `{"packages": {"node_modules/zod": {"version": "3.25.76"}}}`}, "^4.0.0"},
		"Yarn 1":        {tree{"yarn.lock": "zod@^3:\r\n  version \"3.1.0\"\r\n\r\nzod@4, zod@^4.0.0:\r\n  version \"4.1.0\"\r\n"}, "4.1.0"},
		"Yarn 4":        {tree{"yarn.lock": "\"zod@npm:^4.0.0\":\n  version: 4.1.0\n"}, "4.1.0"},
		"Bun":           {tree{"bun.lock": `{"packages": {"zod": ["zod@3.0.0", ""], "s/zod": ["zod@4.1.0", ""],}}`}, "4.1.0"},
		"pnpm":          {tree{"pnpm-lock.yaml": "lockfileVersion: '9.0'\nimporters:\n  p/s:\n    dependencies:\n      zod:\n        version: 4.1.0(a@1)\npackages:\n"}, "4.1.0"},
		"Deno": {tree{
			"p/s/package.json": "{}", "p/s/deno.json": `{"imports": {"z": "npm:zod@^4.0.0"}}`,
			"deno.lock": `{"specifiers": {"npm:zod@3": "3.25.76", "npm:zod@4": "4.1.0_a@1"}}`,
		}, "4.1.0"},
		"pnpm's catalog": {tree{"p/s/package.json": listed, "pnpm-workspace.yaml": "catalog:\n  zod: ^4.3.0\n"}, "^4.3.0"},
		"Bun's catalog":  {tree{"p/s/package.json": listed, "package.json": `{"workspaces": {"catalog": {"zod": "^4.3.0"}}}`}, "^4.3.0"},
		"Yarn's catalog": {tree{"p/s/package.json": listed, "yarn.lock": "\"zod@npm:^4.3.0\":\n  version: 4.3.1\n"}, "4.3.1"},
		"named catalog":  {tree{"p/s/package.json": strings.Replace(listed, "catalog:", "catalog:old", 1), "pnpm-workspace.yaml": "catalogs:\n  old: {zod: ^3}\n"}, "^3"},
	} {
		repo := open(tree{"package.json": `{"workspaces": ["p/*"]}`, "p/s/package.json": ranged}, c.files)
		if got := repo.Version("zod", repo.At("p/s")); got != c.want {
			t.Errorf("%s: got %q, want %q", name, got, c.want)
		}
	}
}

func TestRemap(t *testing.T) {
	repo := open(tree{"deno.json": `{"imports": {"$/": "./src/", "sdk": "npm:@acme/sdk@^1", "hono": "jsr:@hono/hono@4", "one": "./one.ts"}}`})
	for specifier, want := range map[string]string{
		"$/a/b.ts": "src/a/b.ts", "one": "one.ts", "sdk/server/mcp.js": "@acme/sdk/server/mcp.js", "hono": "@hono/hono", "sdk2": "sdk2",
		"npm:zod@^3/v4": "zod/v4", "npm:/@a/b": "@a/b", "https://esm.sh/zod@3?target=deno": "zod", "node:fs": "node:fs", "./a.ts": "./a.ts",
	} {
		if got, _ := repo.Remap(specifier, "src/main.ts"); got != want {
			t.Errorf("%s: got %q, want %q", specifier, got, want)
		}
	}
}

// However packages depend on one another, in circles too, Siblings is the closure of Sibling.
func TestSiblingsAreClosed(t *testing.T) {
	seeded.Check(t, func(t *rapid.T) {
		const count = 6
		contents := tree{"package.json": `{"workspaces": ["*"]}`}
		for i := range count {
			var dependencies []string
			for _, j := range rapid.SliceOfDistinct(rapid.IntRange(0, count-1), rapid.ID).Draw(t, "dependencies") {
				dependencies = append(dependencies, fmt.Sprintf(`"p%d": "*"`, j))
			}
			contents[fmt.Sprintf("%d/package.json", i)] = fmt.Sprintf(`{"name": "p%d", "dependencies": {%s}}`, i, strings.Join(dependencies, ","))
		}
		repo := open(contents)
		reached := append(repo.Siblings(repo.At("0")), repo.At("0"))
		for i, p := range reached {
			for _, name := range p.Dependencies() {
				if !slices.Contains(reached, repo.At(name[1:])) || slices.Index(reached, p) != i {
					t.Fatalf("%s needs %s, and the closure has %d packages", p.Name(), name, len(reached))
				}
			}
		}
	})
}
