package atomicfile

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"golang.org/x/sys/windows"

	_ "example.com/planetview/internal/testing/winetest"
)

// TestMain doubles as a virus scanner, which holds a file open until its own input ends.
func TestMain(m *testing.M) {
	path := os.Getenv("PLANETVIEW_TEST_HOLD")
	if path == "" {
		os.Exit(m.Run())
	}
	sharing, _ := strconv.Atoi(os.Args[1])
	_, err := windows.CreateFile(windows.StringToUTF16Ptr(path), windows.GENERIC_READ, uint32(sharing), nil, windows.OPEN_EXISTING, 0, 0)
	fmt.Println(err)
	_, _ = io.Copy(io.Discard, os.Stdin)
}

// hold has another process open a file, with a sharing mode that allows no rename, until release is called.
func hold(t *testing.T, path string, sharing int) (release func()) {
	self, err := os.Executable()
	must(t, err)
	scanner := exec.CommandContext(t.Context(), self, strconv.Itoa(sharing))
	scanner.Env = append(os.Environ(), "PLANETVIEW_TEST_HOLD="+path)
	input, err := scanner.StdinPipe()
	must(t, err)
	output, err := scanner.StdoutPipe()
	must(t, err)
	must(t, scanner.Start())
	if line, _ := bufio.NewReader(output).ReadString('\n'); line != "<nil>\n" {
		t.Fatalf("opening the file gave %s", line)
	}
	if os.Rename(path, path+".moved") == nil {
		t.Fatal("the file can be renamed while it is held")
	}
	return func() {
		_ = input.Close()
		_ = scanner.Wait()
	}
}

func TestAFileThatIsHeldForAMomentIsReplaced(t *testing.T) {
	inBatch := func(path string, data []byte) error {
		var batch Batch
		f, err := batch.Create(path)
		if err != nil {
			return err
		}
		_, _ = f.Write(data)
		return batch.Commit()
	}
	for _, sharing := range []int{windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE, windows.FILE_SHARE_READ, 0} {
		for _, write := range []func(string, []byte) error{WriteBytes, WriteNoFollow, WritePart, inBatch} {
			path := filepath.Join(t.TempDir(), "out")
			must(t, WriteBytes(path, []byte("old")))
			release, written := hold(t, path, sharing), make(chan error)
			go func() { written <- write(path, []byte("new")) }()
			time.Sleep(100 * time.Millisecond)
			release()
			if err := <-written; err != nil {
				t.Errorf("with sharing mode %d: %v", sharing, err)
			}
			expect(t, path, "new", 0)
		}
	}
}

func TestAFileThatStaysHeldIsKept(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	must(t, WriteBytes(path, []byte("old")))
	defer hold(t, path, windows.FILE_SHARE_READ)()
	if err := WriteBytes(path, []byte("new")); err == nil || !strings.Contains(err.Error(), path) {
		t.Errorf("got %v", err)
	}
	expect(t, path, "old", 0)
}

// A lock file cannot be opened while its last holder is removing it.
func TestALockFileThatCannotBeOpenedForAMomentIsStillTaken(t *testing.T) {
	dir := t.TempDir()
	path, name := filepath.Join(dir, "out"), filepath.Join(dir, ".out.lock")
	must(t, os.WriteFile(name, nil, 0o666))
	time.AfterFunc(100*time.Millisecond, hold(t, name, 0))
	unlock, err := Lock(t.Context(), path, nil)
	must(t, err)
	defer unlock()
	time.Sleep(300 * time.Millisecond)
	ctx, cancel := context.WithTimeout(t.Context(), 50*time.Millisecond)
	defer cancel()
	if second, err := Lock(ctx, path, nil); err == nil {
		second()
		t.Error("two callers hold the lock")
	}
}
