package shell

import (
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"time"

	"example.com/planetview/render"
	"example.com/planetview/ui/internal/notify"
)

// warmUpDelay is how long the editor must have been idle before it compiles shaders ahead.
const warmUpDelay = 300 * time.Millisecond

// graphicsLog is the file that names the device of the last run, and its failures.
type graphicsLog struct{ path string }

func newGraphicsLog(home string) graphicsLog {
	l := graphicsLog{filepath.Join(home, "graphics.log")}
	if os.MkdirAll(home, 0o755) == nil { // a read-only home folder is no reason to fail
		_ = os.WriteFile(l.path, fmt.Appendf(nil, "%s, %s/%s\n", time.Now().Format(time.RFC3339), runtime.GOOS, runtime.GOARCH), 0o644)
	}
	return l
}

func (l graphicsLog) add(format string, values ...any) {
	if file, err := os.OpenFile(l.path, os.O_APPEND|os.O_WRONLY, 0); err == nil {
		fmt.Fprintf(file, format+"\n", values...)
		_ = file.Close()
	}
}

// failToStart logs and shows why nothing can be drawn, and returns that error.
func (s *Shell) failToStart(err error) error {
	s.editor.Close()
	s.log.add("%v", err)
	if s.options.Alert != nil {
		s.options.Alert(err)
	}
	return err
}

// pictureChoice is the options that decide whether the device can draw the scene.
type pictureChoice struct {
	view    render.View
	quality render.Quality
}

func (s *Shell) pictureChoice() pictureChoice {
	return pictureChoice{s.editor.View.View, s.editor.View.Quality}
}

// recoverGraphics keeps the user's work after the device has failed, falls back to a picture that asks less of it, and
// says so. With none left, the viewport stays empty until the user chooses another view or quality.
func (s *Shell) recoverGraphics(cause error) {
	e, failed := s.editor, s.pictureChoice()
	s.log.add("%s view on %s: %v", failed.view, failed.quality, cause)
	if e.Session.Dirty() {
		e.Notices.Check(e.Session.WriteRecovery())
	}
	scene, outcome := e.Scene(), "The viewport stays empty."
	if !s.renderer.Recover(scene) {
		s.frameState.undrawable = failed
	} else if e.View.View, e.View.Quality = scene.Options.View, scene.Options.Quality; s.pictureChoice() == failed {
		outcome = "It is now drawn at a lower resolution."
	} else {
		outcome = fmt.Sprintf("It is now drawn in the %s view, on %s quality.", e.View.View, e.View.Quality)
	}
	e.Notices.ShowDialog(&notify.Dialog{
		Name: "graphics", Title: "The graphics driver could not draw the scene", Width: 520, Buttons: []notify.Button{{Label: "OK"}},
		Text: fmt.Sprintf("%s Your work is safe, and can be saved. A newer driver may help.\n\n%s\n\nDetails are in %s",
			outcome, truncate(cause.Error(), 3), s.log.path),
	})
	s.system.Wake()
}

// warmUp compiles a shader ahead if the editor has been idle for long enough.
func (s *Shell) warmUp() {
	f := &s.frameState
	if !f.warmUpDue.IsZero() && !time.Now().Before(f.warmUpDue) && !s.renderer.WarmUp(s.editor.Scene()) {
		f.warmUpDue = time.Time{}
	}
}
