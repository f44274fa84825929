package main

import (
	"errors"
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"example.com/planetview/internal/testing/xtest"
)

// TestMain puts this program on the PATH as planetview.
func TestMain(m *testing.M) { testscript.Main(m, map[string]func(){"planetview": main}) }

// hasOpenGL reports whether this build has the editor and render.
func hasOpenGL() bool {
	return slices.ContainsFunc(commands, func(c command) bool { return c.name == "render" && !strings.Contains(c.help, "no OpenGL") })
}

// onDemandDisplay returns a function that gives the name of an X server, which lasts as long as the test.
func onDemandDisplay(t *testing.T) func() (string, error) {
	var server *xtest.Server
	t.Cleanup(func() {
		if server != nil {
			server.Stop()
		}
	})
	return sync.OnceValues(func() (display string, err error) {
		if server, err = xtest.StartServer(); err != nil {
			return "", err
		}
		return server.Display, nil
	})
}

func exitStatus(err error) int {
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		return exit.ExitCode()
	} else if err != nil {
		return -1
	}
	return 0
}

// TestCommands runs the scripts in testdata. "exits N PROGRAM ARGUMENTS" checks a status, and "display" sets DISPLAY.
func TestCommands(t *testing.T) {
	display := onDemandDisplay(t)
	testscript.Run(t, testscript.Params{
		Dir: "testdata",
		Setup: func(env *testscript.Env) error {
			return os.CopyFS(env.WorkDir+"/examples", os.DirFS("../../examples"))
		},
		Condition: func(name string) (bool, error) {
			if name != "cgo" {
				return false, fmt.Errorf("unknown condition %q", name)
			}
			return hasOpenGL(), nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": func(ts *testscript.TestScript, _ bool, args []string) {
				if status := exitStatus(ts.Exec(args[1], args[2:]...)); strconv.Itoa(status) != args[0] {
					ts.Fatalf("the exit status is %d", status)
				}
			},
			"display": func(ts *testscript.TestScript, _ bool, _ []string) {
				name, err := display()
				ts.Check(err)
				ts.Setenv("DISPLAY", name)
			},
		},
	})
}
