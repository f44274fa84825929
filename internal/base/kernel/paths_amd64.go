//go:build !purego

package kernel

import "golang.org/x/sys/cpu"

func vectorPaths() []Path {
	switch x := &cpu.X86; {
	case !x.HasAVX2 || !x.HasFMA:
		return nil
	case x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL:
		return []Path{AVX2, AVX512}
	}
	return []Path{AVX2}
}
