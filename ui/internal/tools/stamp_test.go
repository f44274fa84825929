package tools_test

import (
	"testing"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/ui/internal/input"
	"example.com/planetview/ui/internal/tools"
)

func TestStampPlacesInvertsAndTurns(t *testing.T) {
	r := newRig(t, tools.Stamp, "")
	if r.moveTo(r.at(1, 2)); r.draw().quads == 0 {
		t.Error("the mask is not previewed")
	}
	r.click(r.at(1, 2))
	b := r.selected()
	r.wantPlace("the stamp", *b.At, 1, 2)
	if b.Texture != "builtin:mountain" || b.Radius != 42 || b.HeightDelta != 21 || r.sample(1, 2).Height < plains+5 {
		t.Errorf("the stamp is %+v", b)
	}
	r.keys(",")
	r.holding(input.Ctrl, func() { r.click(r.at(-4, -5)) })
	if b = r.selected(); b.Operation != brushes.Subtract || b.TextureRotation != 345 || r.sample(-4, -5).Height > plains-5 {
		t.Errorf("after , and Ctrl the stamp is %+v", b)
	}
	r.wantSteps("Place Mountain", "Place Mountain")
	r.Session.Doc.JumpTo(0)
	r.wantNear("the ground after undo", r.sample(1, 2).Height, plains, 0)
}

func TestStampImages(t *testing.T) {
	r := newRig(t, tools.Select, "")
	tools.UseStamp(r.box, "builtin:canyon")
	if r.click(r.at(0, 0)); r.selected().Operation != brushes.Subtract || r.selected().Texture != "builtin:canyon" {
		t.Errorf("the canyon is %+v", r.selected())
	}
	if r.option("texture", "missing.png"); !r.Notices.Toast().IsError || tools.ActiveStamp(r.box) != "builtin:canyon" {
		t.Error("an image that cannot be read should be refused with a message")
	}
	if r.option("effect", "cut"); tools.ActiveStamp(r.box) != "" {
		t.Error("an effect that is not on height should drop the image")
	}
}

func TestStampEffects(t *testing.T) {
	for effect, holds := range map[string]func(ground.Sample) bool{
		"lower":    func(s ground.Sample) bool { return s.Height < plains-5 },
		"multiply": func(s ground.Sample) bool { return s.Height == 2*plains },
		"sea":      func(s ground.Sample) bool { return s.Height == -150 },
		"lake":     func(s ground.Sample) bool { return s.HasWater && s.Height < s.Water && s.Water < plains },
		"paint":    func(s ground.Sample) bool { return s.Paint[0].Biome == 1 && s.Height == plains },
		"color":    func(s ground.Sample) bool { return s.Color == [4]uint8{217, 89, 64, 255} },
		"cut":      func(s ground.Sample) bool { return s.Hole },
	} {
		r := newRig(t, tools.Stamp, "")
		r.option("effect", effect)
		if r.click(r.at(0, 0)); !holds(r.sample(0, 0)) {
			t.Errorf("%s gave %+v", effect, r.sample(0, 0))
		}
	}
}
