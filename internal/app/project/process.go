package project

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"syscall"
)

// processName identifies a running process, and is "" for one that has ended. On Linux it holds the time at which the
// process started, because its number alone will be another's after a restart.
func processName(pid int) string {
	if stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid)); err == nil {
		const state, startTime = 0, 19 // among the fields after the program's name
		fields := strings.Fields(string(stat[strings.LastIndexByte(string(stat), ')')+1:]))
		if len(fields) <= startTime || fields[state] == "Z" {
			return ""
		}
		return fmt.Sprint(pid, " ", fields[startTime])
	}
	p, err := os.FindProcess(pid)
	if err != nil {
		return ""
	}
	defer func() { _ = p.Release() }()
	if runtime.GOOS != "windows" && p.Signal(syscall.Signal(0)) != nil {
		return ""
	}
	return strconv.Itoa(pid)
}

func isRunning(name string) bool {
	number, _, _ := strings.Cut(name, " ")
	pid, err := strconv.Atoi(number)
	return err == nil && processName(pid) == name
}
