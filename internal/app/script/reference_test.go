package script

import (
	"fmt"
	"os"
	"strings"
	"testing"
)

func TestTheManualListsEveryFunction(t *testing.T) {
	page, err := os.ReadFile("../../../docs/scripts.md")
	if err != nil {
		t.Fatal(err)
	}
	table := "|---|---|\n"
	for _, f := range Functions() {
		table += fmt.Sprintf("| `%s` | %s |\n", f.Call, f.Help)
	}
	if !strings.Contains(string(page), table+"\n") {
		t.Errorf("docs/scripts.md should have this table:\n%s", table)
	}
}
