package menus

import "testing"

func TestACommandLineKeepsEachWordWhole(t *testing.T) {
	words := []string{"planetview", "--at", "-3.5,4", "/a b/Ann's $HOME.toml", "--planet=`x’`", ""}
	for goos, want := range map[string]string{
		"linux":   `planetview --at -3.5,4 '/a b/Ann'\''s $HOME.toml' ` + "'--planet=`x’`' ''",
		"windows": `planetview --at '-3.5,4' '/a b/Ann''s $HOME.toml' ` + "'--planet=`x’’`' ''",
	} {
		if got := commandLine(words, goos); got != want {
			t.Errorf("on %s got %s, want %s", goos, got, want)
		}
	}
}
