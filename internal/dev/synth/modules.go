package synth

import (
	"fmt"
	"math/rand/v2"
	"slices"
)

const toolsPerModule = 5

// modules are the files that define a package's tools, and the lines by which its entry gathers them.
type modules struct {
	tools            []tool
	files            map[string]string
	imports, spreads string
}

// newModules starts each file with a header, which must import all that the tools use.
func newModules(random *rand.Rand, tools int, header string) modules {
	m := modules{files: map[string]string{}}
	for i := range tools {
		m.tools = append(m.tools, newTool(random, i))
	}
	for group := range slices.Chunk(m.tools, toolsPerModule) {
		name, text := fmt.Sprint("group", len(m.files)), header+"\nexport const tools = [\n"
		for _, t := range group {
			text += t.source()
		}
		m.files["src/tools/"+name+".ts"] = text + "];\n"
		m.imports += fmt.Sprintf("import { tools as %s } from \"./tools/%[1]s.js\";\n", name)
		m.spreads += fmt.Sprintf("      ...%s,\n", name)
	}
	return m
}
