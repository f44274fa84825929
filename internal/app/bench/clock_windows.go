package bench

import (
	"time"

	"golang.org/x/sys/windows"
)

func cpuTime() time.Duration {
	var created, ended, system, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &ended, &system, &user) // it fails only for a bad handle
	return time.Duration(system.Nanoseconds() + user.Nanoseconds() - 2*new(windows.Filetime).Nanoseconds())
}
