package setting

import (
	"math"
	"reflect"
	"slices"
	"testing"
)

type lamp struct {
	Kind  string     `key:"kind" default:"oil" choices:"oil|electric"`
	Watts float64    `key:"watts" unit:"W" default:"60" range:">0..25000" when:"kind=electric"`
	Dim   *float64   `key:"dim" range:"0..1" when:"watts"`
	Color [2]float64 `key:"color" default:"1,0.5" range:"0..1"`
	Wicks []wick     `key:"wick" most:"2"`
}

type wick struct {
	Strands int `key:"strands" range:"1..9"`
}

func TestNewFillsInTheDefaults(t *testing.T) {
	if got, want := New[lamp](), (lamp{Kind: "oil", Watts: 60, Color: [2]float64{1, 0.5}}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestCheckWordsEachProblem(t *testing.T) {
	got := Check[problem](&lamp{Kind: "oil", Dim: new(math.Inf(1)), Color: [2]float64{0, 2}, Wicks: []wick{{1}, {10}}})
	want := []problem{
		{"watts", "0 is out of range: the limit is above 0, up to 25,000 W"},
		{"dim", "+Inf is not a finite number"},
		{"color", "2 is out of range: the limit is 0 to 1"},
		{"wick[1].strands", "10 is out of range: the limit is 1 to 9"},
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := Check[problem](&lamp{Kind: "gas", Watts: 1, Wicks: make([]wick, 3)}); len(got) != 2 || got[0].Key != "kind" || got[1].Key != "wick" {
		t.Errorf("an unknown choice and a long list give %q", got)
	}
}

func TestACloneSharesNothing(t *testing.T) {
	original := &lamp{Dim: new(0.5), Wicks: []wick{{1}}}
	clone := Clone(original)
	if !Equal(original, clone) {
		t.Error("a fresh clone differs")
	}
	*clone.Dim, clone.Wicks[0].Strands = 1, 2
	if *original.Dim != 0.5 || original.Wicks[0].Strands != 1 || Equal(original, clone) {
		t.Errorf("changing a clone left the original as %+v", original)
	}
}

func TestASettingAppliesOnlyWhileAllThatItDependsOnDo(t *testing.T) {
	for kind, want := range map[string]bool{"oil": false, "electric": true} {
		if got := Find(reflect.TypeFor[lamp](), "dim").Applies(reflect.ValueOf(lamp{Kind: kind, Watts: 1})); got != want {
			t.Errorf("dim applies to an %s lamp: %v", kind, got)
		}
	}
}

func TestNearestFindsThePlainlyMeantWordOrNone(t *testing.T) {
	valid := []string{"radius", "height_delta", "texture_rotation"}
	for word, want := range map[string]string{"raduis": "radius", "HeightDelta": "height_delta", "rotation": "texture_rotation", "banana": ""} {
		if got := Nearest(word, valid); got != want {
			t.Errorf("%q suggests %q, want %q", word, got, want)
		}
	}
}
