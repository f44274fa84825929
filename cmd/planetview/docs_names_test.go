//go:build linux

package main

import (
	"os"
	"path/filepath"
	"regexp"
	"testing"
)

var (
	makeInProse = regexp.MustCompile("`make ([a-z][\\w-]*)")
	makeInBlock = regexp.MustCompile(`(?m)^make ([a-z][\w-]*)`)
	link        = regexp.MustCompile(`\]\(([^):#]+)(?:#[^)]*)?\)`)
)

func TestTheManualNamesOnlyTargetsAndFilesThatExist(t *testing.T) {
	eachPage(t, func(t *testing.T, dir, text string) {
		targets := makeInProse.FindAllStringSubmatch(text, -1)
		for _, block := range fenced.FindAllString(text, -1) {
			targets = append(targets, makeInBlock.FindAllStringSubmatch(block, -1)...)
		}
		for _, m := range targets {
			// With -q, make runs nothing, and its status is 2 only for an error.
			if output, err := (workDir{t, repository}).command("make", "-q", m[1]).CombinedOutput(); exitStatus(err) == 2 {
				t.Errorf("make %s: %s", m[1], output)
			}
		}
		for _, m := range link.FindAllStringSubmatch(fenced.ReplaceAllString(text, ""), -1) {
			if _, err := os.Stat(filepath.Join(dir, m[1])); err != nil {
				t.Errorf("a link is broken: %v", err)
			}
		}
	})
}
