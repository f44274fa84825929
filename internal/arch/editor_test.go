package arch

import (
	"strings"
	"testing"
)

func TestToolsNeedNoWindow(t *testing.T) {
	for _, name := range strings.Fields(goCommand(t, nil, "list", "-deps", "-test", "./ui/internal/tools")) {
		if strings.Contains(name, "imgui") || under(name, "github.com/go-gl/gl", "github.com/go-gl/glfw") {
			t.Errorf("the tools or their tests import %s", name)
		}
	}
}

func TestNoPanelOrToolSeesTheWholeEditor(t *testing.T) {
	for line := range strings.Lines(goCommand(t, nil, "list", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./ui/...")) {
		name, imports, _ := strings.Cut(strings.TrimPrefix(line, module), " ")
		if strings.Contains(imports, "ui/internal/editor") && !under(name, "ui/internal/shell", "ui/internal/uitest") {
			t.Errorf("%s imports the editor; list the parts that it uses in its Deps", name)
		}
	}
}
