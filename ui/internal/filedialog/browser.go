package filedialog

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/inkyblackness/imgui-go/v4"

	"example.com/planetview/internal/base/fileinfo"
	"example.com/planetview/ui/internal/style"
	"example.com/planetview/ui/internal/widget"
)

// browser is the built-in file dialog: a folder's listing and the name typed so far.
type browser struct {
	folder, name           string
	extensions             []string
	wantsFolder, mustExist bool
	entries                []entry
	errorText              string
	missing                string // a folder that the typed name needs, which the user is offered to create
	focused                bool
}

type entry struct {
	name     string
	isFolder bool
}

// newBrowser starts in a folder, or in a path's folder with its name filled in. It lists the files that have one of the
// extensions.
func newBrowser(start string, extensions []string, wantsFolder, mustExist bool) *browser {
	b := &browser{extensions: extensions, wantsFolder: wantsFolder, mustExist: mustExist}
	if !fileinfo.IsFolder(start) {
		start, b.name = filepath.Dir(start), filepath.Base(start)
	}
	b.enter(start)
	return b
}

func (b *browser) enter(folder string) {
	b.folder, b.entries, b.errorText, b.missing = folder, nil, "", ""
	listing, err := os.ReadDir(folder)
	if err != nil {
		b.errorText = err.Error()
	}
	for _, item := range listing {
		e := entry{item.Name(), item.IsDir() || item.Type()&os.ModeSymlink != 0 && fileinfo.IsFolder(filepath.Join(folder, item.Name()))}
		wanted := len(b.extensions) == 0 || HasExtension(e.name, b.extensions)
		if !strings.HasPrefix(e.name, ".") && (e.isFolder || wanted && !b.wantsFolder) {
			b.entries = append(b.entries, e)
		}
	}
	slices.SortFunc(b.entries, func(x, y entry) int { return cmp.Compare(x.sortKey(), y.sortKey()) })
}

func (e entry) sortKey() string {
	if e.isFolder {
		return "0" + strings.ToLower(e.name)
	}
	return "1" + strings.ToLower(e.name)
}

// resolve reads a typed name, which may be a whole path.
func (b *browser) resolve(name string) string {
	name = strings.Trim(strings.TrimSpace(name), `"`)
	if home, err := os.UserHomeDir(); err == nil && (name == "~" || strings.HasPrefix(name, "~/")) {
		name = home + name[1:]
	}
	if filepath.IsAbs(name) {
		return filepath.Clean(name)
	}
	return filepath.Join(b.folder, name)
}

// accept returns the chosen path. If that is a folder and a file is wanted, it enters the folder instead.
func (b *browser) accept() (path string, ok bool) {
	path = b.resolve(b.name)
	b.focused = false
	if !b.wantsFolder && fileinfo.IsFolder(path) {
		b.name = ""
		b.enter(path)
		return "", false
	}
	needed := filepath.Dir(path)
	if b.mustExist {
		needed = path
	}
	if _, err := os.Stat(needed); err != nil {
		if b.errorText = "There is no " + needed + "."; !b.mustExist {
			b.missing = needed
		}
		return "", false
	}
	return path, true
}

// draw shows the browser, and reports whether to accept the name: after a double click on a file, or once its folder is made.
func (b *browser) draw() (chosen bool) {
	if widget.IconButton("file.up", style.IconUp, "The folder above", false) {
		b.enter(filepath.Dir(b.folder))
	}
	imgui.SameLine()
	if folder := b.folder; widget.TextField("file.folder", "", &folder, imgui.ContentRegionAvail().X) {
		b.enter(b.resolve(folder))
	}
	imgui.PushStyleColor(imgui.StyleColorChildBg, widget.Vec4(style.Field))
	widget.ScrollRegion("file.list", min(widget.Px(280), imgui.MainViewport().Size().Y/2), func() { chosen = b.list() })
	imgui.PopStyleColor()
	if !b.focused && imgui.IsItemVisible() {
		b.focused = true
		widget.BeginEdit("file.name", b.name)
	}
	widget.Label("Name", style.TextMuted)
	imgui.SameLine()
	widget.TextField("file.name", "A name, folder/name, or a whole path", &b.name, imgui.ContentRegionAvail().X)
	if b.errorText != "" {
		widget.Warning("file.problem", b.errorText, style.Error)
	}
	if b.missing != "" && widget.Button("file.create", "Create the folder") {
		err := os.MkdirAll(b.missing, 0o777)
		if chosen, b.missing, b.errorText = err == nil, "", ""; err != nil {
			b.errorText = err.Error()
		}
	}
	return chosen
}

func (b *browser) list() (chosen bool) {
	entries := b.entries
	widget.VirtualList(len(entries), imgui.FrameHeight(), func(i int, r widget.Rect) {
		e := entries[i]
		r.HitArea("file.entry/" + e.name)
		widget.RowBackground(e.name == b.name)
		icon := style.IconFile
		if e.isFolder {
			icon = style.IconFolder
		}
		r.CutLeft(widget.Px(28)).Icon(icon, 16, style.TextMuted)
		r.Text(e.name, style.Text, widget.Left)
		switch double := imgui.IsMouseDoubleClicked(0); {
		case !imgui.IsItemClicked():
		case e.isFolder && double:
			if b.name == e.name {
				b.name = ""
			}
			b.enter(filepath.Join(b.folder, e.name))
		case !e.isFolder || b.wantsFolder || b.mustExist:
			b.name, chosen = e.name, double
			widget.BeginEdit("file.name", b.name)
		}
	})
	return chosen
}
