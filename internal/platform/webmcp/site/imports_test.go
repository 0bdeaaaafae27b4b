package site

import (
	"slices"
	"testing"
)

func TestImports(t *testing.T) {
	for text, want := range map[string][]Import{
		"import {\n  a,\n} from './a';":                {{"./a", true, true}},
		`import a from "a"; import b from "b"`:         {{"a", true, true}, {"b", true, true}},
		`import "./setup";`:                            {{"./setup", false, true}},
		`import type { A } from "./a";`:                {{"./a", true, false}},
		`export const page = () => import("./page");`:  {{"./page", false, false}},
		`<script type="module">import a from "./a.js"`: {{"./a.js", true, false}},
		`// import a from "a"`:                         nil,
		`Array.from("abc"); const from = "a"`:          nil,
	} {
		if got := slices.Collect(Imports(text)); !slices.Equal(got, want) {
			t.Errorf("%s: got %v", text, got)
		}
	}
}
