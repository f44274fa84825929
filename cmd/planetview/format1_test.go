package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"reflect"
	"runtime"
	"strings"
	"testing"
)

// frozenSample is what format 1 promises of a place. Later releases may print more.
type frozenSample struct {
	At     [2]float64
	Height float64
	Hole   bool
	Paint  []struct {
		Biome  string
		Weight int
	}
	Color [4]int
	Class int
	Water *float64
}

func readFrozen(t *testing.T, lines []byte) (samples []frozenSample) {
	t.Helper()
	for line := range bytes.Lines(lines) {
		var s frozenSample
		if err := json.Unmarshal(line, &s); err != nil {
			t.Fatal(err)
		}
		samples = append(samples, s)
	}
	return samples
}

// wantFormat1 samples the kept project and cache with a program, and compares each with the kept samples.
func wantFormat1(t *testing.T, program ...string) {
	for _, planet := range []string{"sphere", "ring", "flat"} {
		kept, err := os.ReadFile("testdata/format1/" + planet + ".jsonl")
		if err != nil {
			t.Fatal(err)
		}
		want := readFrozen(t, kept)
		var places strings.Builder
		for _, s := range want {
			fmt.Fprintln(&places, s.At[0], s.At[1])
		}
		for _, file := range []string{"project.toml", "project.pvc"} {
			command := exec.CommandContext(t.Context(), program[0], program[1:]...)
			command.Args = append(command.Args, "sample", "testdata/format1/"+file, "--planet", planet)
			command.Stdin, command.Stderr = strings.NewReader(places.String()), t.Output()
			out, err := command.Output()
			got := readFrozen(t, out)
			if err != nil || len(got) != len(want) {
				t.Fatalf("%s, %s: %d samples of %d: %v", file, planet, len(got), len(want), err)
			}
			for i := range want {
				if !reflect.DeepEqual(got[i], want[i]) {
					t.Fatalf("%s, %s: the ground has moved to %+v from %+v", file, planet, got[i], want[i])
				}
			}
		}
	}
}

func TestTheGroundOfFormat1NeverMoves(t *testing.T) {
	t.Run("best kernels", func(t *testing.T) { wantFormat1(t, "planetview") })
	for _, path := range []string{"avx2", "scalar"} {
		t.Run(path, func(t *testing.T) {
			t.Setenv("PLANETVIEW_SIMD", path)
			wantFormat1(t, "planetview")
		})
	}
}

func TestTheGroundOfFormat1OnArm64UnderEmulation(t *testing.T) {
	emulator, err := exec.LookPath("qemu-aarch64")
	if err != nil || runtime.GOARCH == "arm64" {
		t.Skip("this needs qemu-user on another processor")
	}
	program := filepath.Join(t.TempDir(), "planetview")
	build := exec.CommandContext(t.Context(), "go", "build", "-o", program, ".")
	build.Env = append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	if out, err := build.CombinedOutput(); err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	wantFormat1(t, emulator, program)
}
