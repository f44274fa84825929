package assets

import (
	"embed"
	"fmt"
	"strings"

	"example.com/planetview/internal/base/setting"
)

//go:embed presets/*.toml
var presets embed.FS

// PresetNames lists the presets, the default first.
func PresetNames() []string {
	return []string{"terra", "giant", "moon", "desert", "earth-size", "ringworld", "rings", "system", "blank"}
}

// Preset returns the text of a project to start from.
func Preset(name string) ([]byte, error) {
	text, err := presets.ReadFile("presets/" + strings.ToLower(strings.TrimSpace(name)) + ".toml")
	if err != nil {
		return nil, fmt.Errorf("there is no preset %q: choose from %s%s", name, strings.Join(PresetNames(), ", "), setting.Suggest(name, PresetNames()))
	}
	return text, nil
}
