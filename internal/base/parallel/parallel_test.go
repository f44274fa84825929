package parallel

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"
)

func TestAWorkersPanicReachesTheCallerAfterTheOthersFinish(t *testing.T) {
	var started atomic.Int32
	defer func() {
		if report := fmt.Sprint(recover()); !strings.Contains(report, "the second worker") || started.Load() != 4 {
			t.Errorf("%d workers ran, and the caller saw %q", started.Load(), report)
		}
	}()
	Run(4, func() {
		if started.Add(1) == 2 {
			panic("the second worker")
		}
	})
}
