// Package notify holds the messages and questions that are on screen: dialogs, banners and the toast. Package shell
// draws them.
package notify

import (
	"slices"
	"time"
)

// Center is the stack of open dialogs, the banners and the toast. The zero value is ready to use.
type Center struct {
	// BeforeDialog is called before a dialog opens, and AfterButton after a button's action. Either may be nil.
	BeforeDialog, AfterButton func()

	dialogs []*Dialog
	banners []*Banner
	toast   Toast
}

// Dialog is a window over the editor, with a row of buttons at the bottom. Esc closes it.
type Dialog struct {
	Name    string // its buttons are named Name + "." + their label
	Title   string
	Width   float32 // dp; 0 means 420
	Text    string  // a paragraph above the content
	Draw    func()  // draws the content; may be nil
	Buttons []Button
	// Modeless leaves the rest of the editor usable. Such a dialog lies over the right dock.
	Modeless bool
	// SubmitOnEnter makes Enter press the first button even while a field has the keyboard focus.
	SubmitOnEnter bool
	OnClose       func() // may be nil
}

// Banner is a modeless question or warning over the viewport. It stays until it is answered.
type Banner struct {
	Name    string
	Text    string
	Buttons []Button
}

// Button belongs to a Dialog or a Banner. The first is the default, which Enter presses.
type Button struct {
	Label    string
	Do       func()      // may be nil
	Enabled  func() bool // nil means always
	KeepOpen bool        // pressing it does not close the dialog
}

// Cancel is a button that only closes its dialog.
var Cancel = Button{Label: "Cancel"}

// Toast is a transient message. It is removed at the first input after Until, so that expiry needs no frame of its own.
type Toast struct {
	Text    string
	IsError bool
	Until   time.Time
}

// ShowDialog opens a dialog on top of the others, and closes any of the same name.
func (c *Center) ShowDialog(d *Dialog) {
	if c.BeforeDialog != nil {
		c.BeforeDialog()
	}
	c.CloseDialog(d.Name)
	c.dialogs = append(c.dialogs, d)
}

// Alert shows an error in a modal dialog.
func (c *Center) Alert(title string, err error) {
	c.ShowDialog(&Dialog{Name: "alert", Title: title, Width: 520, Text: err.Error(), Buttons: []Button{{Label: "OK"}}})
}

// CloseDialog closes the named dialog, if it is open.
func (c *Center) CloseDialog(name string) {
	if i := slices.IndexFunc(c.dialogs, func(d *Dialog) bool { return d.Name == name }); i >= 0 {
		d := c.dialogs[i]
		c.dialogs = slices.Delete(c.dialogs, i, i+1)
		if d.OnClose != nil {
			d.OnClose()
		}
	}
}

// TopDialog returns the topmost dialog, which is the only one drawn, or nil.
func (c *Center) TopDialog() *Dialog {
	if len(c.dialogs) == 0 {
		return nil
	}
	return c.dialogs[len(c.dialogs)-1]
}

// ShowBanner shows a banner, and closes any of the same name.
func (c *Center) ShowBanner(b *Banner) {
	c.CloseBanner(b.Name)
	c.banners = append(c.banners, b)
}

// CloseBanner closes the named banner, if it is shown.
func (c *Center) CloseBanner(name string) {
	c.banners = slices.DeleteFunc(slices.Clone(c.banners), func(b *Banner) bool { return b.Name == name })
}

// Banners lists the banners, oldest first.
func (c *Center) Banners() []*Banner { return c.banners }

// CloseAll closes every dialog and banner.
func (c *Center) CloseAll() {
	for len(c.dialogs) > 0 {
		c.CloseDialog(c.TopDialog().Name)
	}
	c.banners = nil
}

// Press presses a button of the named dialog or banner.
func (c *Center) Press(name string, b Button) {
	if b.Enabled != nil && !b.Enabled() {
		return
	}
	if !b.KeepOpen {
		c.CloseDialog(name)
		c.CloseBanner(name)
	}
	if b.Do != nil {
		b.Do()
	}
	if c.AfterButton != nil {
		c.AfterButton()
	}
}

// ShowToast shows a transient message.
func (c *Center) ShowToast(text string) {
	c.toast = Toast{Text: text, Until: time.Now().Add(2 * time.Second)}
}

// Check shows a non-nil error as a toast, and reports whether err is nil.
func (c *Center) Check(err error) bool {
	if err != nil {
		c.toast = Toast{Text: err.Error(), IsError: true, Until: time.Now().Add(6 * time.Second)}
	}
	return err == nil
}

// Toast returns the current toast, whose text is empty if there is none.
func (c *Center) Toast() Toast { return c.toast }

// ExpireToast removes the toast if its time has passed.
func (c *Center) ExpireToast() {
	if time.Now().After(c.toast.Until) {
		c.toast = Toast{}
	}
}
