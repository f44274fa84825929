package menus

import (
	"example.com/planetview/ui/internal/command"
	"example.com/planetview/ui/internal/notify"
	"example.com/planetview/ui/internal/session"
)

// Variants is the part of the Planet menu that compares two versions of the project.
type Variants struct {
	Session *session.Session
	Notices *notify.Center
}

// Register adds the commands.
func (m Variants) Register(r *command.Registry) {
	kept := func() bool { return m.Session.Doc.Variant() != "" }
	r.Add(
		command.Command{
			Name: "variant.keep", Menu: "Planet", Order: 500, Label: "Keep as variant A", Shortcuts: command.Keys("Shift+X"),
			Run: func() {
				if m.Notices.Check(m.Session.Doc.KeepVariant()) {
					m.Notices.ShowToast("Kept as variant A. You now edit B, and X flips between them")
				}
			},
		},
		command.Command{
			Name: "variant.flip", Menu: "Planet", Order: 501, Label: "Flip variants", Shortcuts: command.Keys("X"), Enabled: kept,
			Run: func() { m.Notices.Check(m.Session.Doc.FlipVariants()) },
		},
		command.Command{
			Name: "variant.drop", Menu: "Planet", Order: 502, Label: "Drop the hidden variant", Enabled: kept,
			Run: func() { m.Notices.Check(m.Session.Doc.DropVariant()) },
		},
	)
}
