package xtest

import "syscall"

// dieWithParent keeps a test that panics or times out from leaving its server behind.
func dieWithParent() *syscall.SysProcAttr { return &syscall.SysProcAttr{Pdeathsig: syscall.SIGTERM} }
