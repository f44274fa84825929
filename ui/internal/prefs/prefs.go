// Package prefs is the user's preferences, which are kept in editor.json.
package prefs

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"

	"example.com/planetview/internal/base/atomicfile"
	"example.com/planetview/render"
	"example.com/planetview/ui/internal/navigation"
)

// Prefs is what the editor remembers between runs. Sizes are in dp.
type Prefs struct {
	Window       [2]int                           `json:"window"`
	Scale        float32                          `json:"scale"`   // 0 uses the screen's scale
	Quality      render.Quality                   `json:"quality"` // "" follows how long frames take
	Docks        [3]Dock                          `json:"docks"`   // left, right, bottom
	Recent       []string                         `json:"recent"`
	StampFolders []string                         `json:"stamp_folders"`
	Bookmarks    map[string][]navigation.Bookmark `json:"bookmarks"` // by the path of the file
	// ConsoleHistory is what has been typed into the console, oldest first.
	ConsoleHistory []string `json:"console_history"`
	// BuiltinFileDialog prefers the built-in file dialog to the system's.
	BuiltinFileDialog bool `json:"own_file_dialog"`

	// Folder holds these preferences, the recovery files and the report of a crash. "" keeps nothing.
	Folder string `json:"-"`
}

// Dock is the state of a dock.
type Dock struct {
	Size   float32 `json:"size"`
	Tab    string  `json:"tab"`
	Closed bool    `json:"closed"`
}

// DefaultDocks is the layout of a first run.
var DefaultDocks = [3]Dock{{Size: 256}, {Size: 288}, {Size: 200, Closed: true}}

// Load reads the preferences in a folder. Those that are missing or damaged take their defaults.
func Load(folder string) *Prefs {
	defaults := Prefs{Window: [2]int{1280, 720}, Docks: DefaultDocks, Folder: folder}
	p := defaults
	if data, err := os.ReadFile(p.path()); folder == "" || err != nil || json.Unmarshal(data, &p) != nil {
		p = defaults
	}
	if p.Bookmarks == nil {
		p.Bookmarks = map[string][]navigation.Bookmark{}
	}
	if !slices.Contains(render.Qualities(), p.Quality) {
		p.Quality = ""
	}
	p.Window = [2]int{max(640, min(p.Window[0], 8192)), max(400, min(p.Window[1], 8192))}
	return &p
}

func (p *Prefs) path() string { return filepath.Join(p.Folder, "editor.json") }

// Save writes the preferences.
func (p *Prefs) Save() error {
	if p.Folder == "" {
		return nil
	}
	data, err := json.MarshalIndent(p, "", "  ")
	if err != nil {
		return err
	}
	if err := os.MkdirAll(p.Folder, 0o755); err != nil {
		return err
	}
	return atomicfile.WriteBytes(p.path(), data)
}

// RecoveryFolder returns where unsaved work is kept, or "".
func (p *Prefs) RecoveryFolder() string {
	if p.Folder == "" {
		return ""
	}
	return filepath.Join(p.Folder, "recovery")
}

// AddRecent puts a path at the top of the recent files, and saves.
func (p *Prefs) AddRecent(path string) {
	const kept = 10
	p.Recent = append([]string{path}, slices.DeleteFunc(p.Recent, func(other string) bool { return other == path })...)
	p.Recent = p.Recent[:min(len(p.Recent), kept)]
	_ = p.Save() // a read-only home folder must not get in the way of opening or saving a project
}
