package editor

import (
	"slices"
	"time"
)

// Dialog is a window over the editor, with a row of buttons at its foot. Esc closes it.
type Dialog struct {
	Name    string // its buttons are named Name + "." + their label
	Title   string
	Width   float32 // in designed pixels; 0 is 420
	Text    string  // a paragraph above the content
	Draw    func()  // may be nil
	Buttons []Button
	// Floating leaves the rest of the editor usable, and lies over the right dock, clear of the ground.
	Floating bool
	// Submits has Enter press the first button even while a field is being typed in.
	Submits bool
	OnClose func()
}

// Button is an answer to a Dialog or a Banner. The first is lit, and Enter presses it.
type Button struct {
	Label   string
	Do      func()      // may be nil
	Enabled func() bool // may be nil
	Stays   bool        // pressing it does not close the dialog
}

// Cancel is the button that only closes.
var Cancel = Button{Label: "Cancel"}

// Ask shows a dialog over those that are open, in place of any of the same name.
func (e *Editor) Ask(d *Dialog) {
	e.FinishDrag()
	e.StopWalking()
	e.CloseDialog(d.Name)
	e.dialogs = append(e.dialogs, d)
}

// CloseDialog closes the dialog of a name, if it is open.
func (e *Editor) CloseDialog(name string) {
	if i := slices.IndexFunc(e.dialogs, func(d *Dialog) bool { return d.Name == name }); i >= 0 {
		d := e.dialogs[i]
		e.dialogs = slices.Delete(e.dialogs, i, i+1)
		if d.OnClose != nil {
			d.OnClose()
		}
	}
}

// Dialog returns the topmost dialog, the only one that shows, or nil.
func (e *Editor) Dialog() *Dialog {
	if len(e.dialogs) == 0 {
		return nil
	}
	return e.dialogs[len(e.dialogs)-1]
}

// Answer presses a button of the dialog or the banner of a name.
func (e *Editor) Answer(name string, b Button) {
	if b.Enabled != nil && !b.Enabled() {
		return
	}
	if !b.Stays {
		e.CloseDialog(name)
		e.Withdraw(name)
	}
	if b.Do != nil {
		b.Do()
	}
	e.follow()
}

// Alert shows an error that the user must not miss.
func (e *Editor) Alert(title string, err error) {
	e.Ask(&Dialog{Name: "alert", Title: title, Width: 520, Text: err.Error(), Buttons: []Button{{Label: "OK"}}})
}

// Banner is a question or a warning over the viewport. It stays until it is answered, and is not in the way.
type Banner struct {
	Name    string
	Text    string
	Buttons []Button
}

// Announce shows a banner, in place of any of the same name.
func (e *Editor) Announce(b *Banner) {
	e.Withdraw(b.Name)
	e.banners = append(e.banners, b)
}

// Withdraw takes down the banner of a name.
func (e *Editor) Withdraw(name string) {
	e.banners = slices.DeleteFunc(slices.Clone(e.banners), func(b *Banner) bool { return b.Name == name })
}

// Banners lists the banners that are up.
func (e *Editor) Banners() []*Banner { return e.banners }

// Toast is a passing message. It goes at the user's first input after Until, so that it never costs an idle editor
// a frame.
type Toast struct {
	Text    string
	Failure bool
	Until   time.Time
}

// Say shows a passing message.
func (e *Editor) Say(text string) {
	e.toast = Toast{Text: text, Until: time.Now().Add(2 * time.Second)}
}

// Check shows an error, if there is one, as a passing message. It reports whether there was none.
func (e *Editor) Check(err error) bool {
	if err != nil {
		e.toast = Toast{Text: err.Error(), Failure: true, Until: time.Now().Add(6 * time.Second)}
	}
	return err == nil
}

// Toast returns the passing message, whose text is empty if there is none.
func (e *Editor) Toast() Toast { return e.toast }

// ExpireToast takes down a message that has had its time.
func (e *Editor) ExpireToast() {
	if time.Now().After(e.toast.Until) {
		e.toast = Toast{}
	}
}
