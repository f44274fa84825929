package brushinfo

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ui/internal/style"
)

func TestAnOperationWithNoDescriptionIsTitledByItsName(t *testing.T) {
	b := brushes.New()
	b.Operation = "some_operation"
	if title, icon := Title(&b), Icon(&b); title != "Some operation" || icon != style.IconStamp {
		t.Errorf("its title is %q and its icon %v", title, icon)
	}
}
