package main

import (
	"bufio"
	"fmt"
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"example.com/planetview/terrain"
)

func TestReadPlaces(t *testing.T) {
	const both = "[[-30 10.5] [1 2]] <nil>"
	shape := terrain.NewShape(new(terrain.NewPlanet()))
	for text, want := range map[string]string{
		"-30 10.5\n1 2\n": both,
		"\ufeff-30,10.5\r\n\r\n  1 ,\t+2  \r\n\x1a": both,
		"-30;10,5\r1e0|2": both,
		"# Places\n[−30°, 10.5°]\n\"1\",\"2\",\n,,\n":                                    both,
		"\xff\xfe" + strings.Join(strings.Split("-30 10.5\r\n1 2", ""), "\x00") + "\x00": both,
		"\x00" + strings.Join(strings.Split("-30 10.5\n1 2\n", ""), "\x00"):              both,
		"lat,lon\n-30,10.5\n1 2": both,
		"lon,lat\n10.5,-30\n2,1": both,
		"X\tY\n10.5\t-30\n2\t1":  both,
		"sep=;\nTowns, 2024\n;;\nName;Longitude (°);Latitude (°)\n\"A; B\";10,500;-30,000\nPit # 2;2;1;\n": both,
		"\ufeff\"id\",\"lat\",\"lng\",\"note\"\n7,\"-30\",\"10,5\",\"a, b\"\n8,1,2":                        both,
		"-30,000;10,500\n1;2":                                   both,
		"name,lat,lon\nA, B,1,2":                                "line 2: \"A, B,1,2\" has 4 cells",
		"name,lat,lon\n\"Two\n\nlines\",-30,10.5\n5\" pipe,1,2": both,
		"name,lat,lon\n\"A,1,2\nB,3,4":                          "never closed",
		"name,lat,lon\nA,,2":                                    "line 2",
		"from_lat,from_lon,to_lat,to_lon":                       "more than one column",
		"1O,20\n1 2":                                            "[] standard input, line 1",
		"place,value\n1 2":                                      "columns lat and lon",
		"1 2\nlat,lon":                                          "[[1 2]] standard input, line 2",
		"":                                                      "[] <nil>",
		"1":                                                     "line 1",
		"1 2\r\n\r\n1 2 3":                                      "[[1 2]] standard input, line 3",
		"nan 2":                                                 "not two finite numbers",
		"#N/A,2":                                                "not two finite numbers",
		"1,500 2,500":                                           "not two finite numbers",
		"91 0":                                                  "latitude 91 is out of range",
		strings.Repeat("1", 70_000):                             "past the limit",
	} {
		for _, in := range []io.Reader{strings.NewReader(text), iotest.HalfReader(strings.NewReader(text)), iotest.DataErrReader(strings.NewReader(text))} {
			var places []terrain.Place
			err := readPlaces(t.Context(), in, shape, func(at terrain.Place) { places = append(places, at) }, func() error { return nil })
			if got := fmt.Sprint(places, " ", err); !strings.Contains(got, want) {
				t.Errorf("%.40q gave %s, want %s", text, got, want)
			}
		}
	}
}

func TestSampleAnswersEachPlaceBeforeItWaitsForTheNext(t *testing.T) {
	file := filepath.Join(t.TempDir(), "world.toml")
	if err := os.WriteFile(file, []byte("[[planet]]"), 0o666); err != nil {
		t.Fatal(err)
	}
	in, questions := io.Pipe()
	answers, out := io.Pipe()
	defer questions.Close()
	go func() {
		defer out.Close()
		run(t.Context(), []string{"sample", file}, &console{in, out, io.Discard})
	}()
	lines := bufio.NewScanner(answers)
	for i := range 3 {
		if fmt.Fprintf(questions, "%d 0\r\n", i); !lines.Scan() || !strings.HasPrefix(lines.Text(), fmt.Sprintf(`{"at": [%d, 0]`, i)) {
			t.Fatalf("place %d gave %q", i, lines.Text())
		}
	}
}

func FuzzPlaces(f *testing.F) {
	f.Add("\ufeff-30,10.5\r\n# a\n[−30°, 10.5°]\n")
	f.Add("sep=;\nName;Longitude (°);Latitude (°)\n\"A;\nB\";10,500;-30,000\n")
	f.Add("\xff\xfex\x00\t\x00y\x00\n\x001\x00\t\x002\x00")
	shape := terrain.NewShape(new(terrain.NewPlanet()))
	f.Fuzz(func(t *testing.T, text string) {
		_ = readPlaces(t.Context(), strings.NewReader(text), shape, func(at terrain.Place) {
			if !(math.Abs(at[0]) <= 90) || math.IsNaN(at[1]) || math.IsInf(at[1], 0) {
				t.Fatalf("%q gives %v", text, at)
			}
		}, func() error { return nil })
	})
}
