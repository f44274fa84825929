//go:build wine

package winetest

import _ "unsafe" // for go:linkname

// deleteAsOlderWindows makes os.RemoveAll delete as it does on Windows before 10. Wine 8 refuses the newer call with a
// status that Go does not expect, which would fail every test that has a t.TempDir.
//
//go:linkname deleteAsOlderWindows internal/syscall/windows.TestDeleteatFallback
var deleteAsOlderWindows bool

func init() { deleteAsOlderWindows = true }
