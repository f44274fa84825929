// Package xtest gives tests a private X server, and the main thread on which OpenGL must be called.
package xtest

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"syscall"
	"testing"
)

func init() { runtime.LockOSThread() }

// Server is a running Xvfb.
type Server struct {
	Display string // the value for $DISPLAY
	process *exec.Cmd
}

// StartServer starts Xvfb on a free display and waits until it answers.
func StartServer() (*Server, error) {
	ready, announce, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	process := exec.Command("Xvfb", "-displayfd", "3", "-screen", "0", "2560x1440x24", "-nolisten", "tcp", "-noreset")
	process.ExtraFiles = []*os.File{announce}
	process.SysProcAttr = dieWithParent()
	if err := errors.Join(process.Start(), announce.Close()); err != nil {
		return nil, errors.Join(fmt.Errorf("starting Xvfb (Debian package xvfb): %w", err), ready.Close())
	}
	server := &Server{process: process}
	number, err := bufio.NewReader(ready).ReadString('\n')
	if err := errors.Join(err, ready.Close()); err != nil {
		server.Stop()
		return nil, fmt.Errorf("waiting for Xvfb: %w", err)
	}
	server.Display = ":" + strings.TrimSpace(number)
	return server, nil
}

// Stop ends the server and waits for it.
func (s *Server) Stop() {
	_ = s.process.Process.Signal(syscall.SIGTERM) // fails only if it has ended already
	_ = s.process.Wait()                          // its exit status says only that it was stopped
}

var calls = make(chan func())

// Do runs f on the main thread and waits for it. f must not call t.Fatal or t.Skip.
func Do(f func()) {
	done := make(chan struct{})
	calls <- func() {
		defer close(done)
		f()
	}
	<-done
}

// Main is a TestMain: it runs the tests while serving Do, and exits. On Linux they get a display of their own, drawn
// by Mesa's software renderer; elsewhere they use the desktop.
func Main(m *testing.M) { os.Exit(run(m)) }

func run(m *testing.M) int {
	if runtime.GOOS == "linux" {
		server, err := StartServer()
		if err == nil {
			defer server.Stop()
			err = errors.Join(os.Setenv("DISPLAY", server.Display), os.Setenv("LIBGL_ALWAYS_SOFTWARE", "1"))
		}
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			return 1
		}
	}
	status := make(chan int)
	go func() { status <- m.Run() }()
	for {
		select {
		case f := <-calls:
			f()
		case code := <-status:
			return code
		}
	}
}
