#!/bin/sh
# Renders every preset, stamp and material, and joins the pictures into three contact sheets. It needs a display.
#   docs/presets.sh PROGRAM DIR
set -eu

program=$1
pictures=$2
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
tiles=0

# tile SHEET LABEL PROJECT [FLAG...] renders a sheet's next picture.
tile() {
	tiles=$((tiles + 1))
	file=$(printf '%s/%s-%02d.png' "$work" "$1" "$tiles")
	label=$2
	shift 2
	"$program" render "$@" --size 600x376 --quality medium -o "$file"
	mogrify -set label "$label" "$file"
}

sheet() {
	montage "$work/$1"-*.png -tile 4x -geometry 300x188+3+3 -background '#1c1e22' -fill '#dddddd' \
		-font DejaVu-Sans -pointsize 14 -quality 84 "$pictures/$1.jpg"
}

# preset NAME FLAG... shows a preset from afar, and then from the place that the flags give.
preset() {
	name=$1
	shift
	"$program" new "$work/$name.toml" --preset "$name"
	tile presets "$name" "$work/$name.toml"
	tile presets " " "$work/$name.toml" "$@"
}

# stamp NAME HEIGHT sets a stamp on bare, level ground.
stamp() {
	cat >"$work/stamp.toml" <<-END
		[[planet]]
		shape = "flat"
		radius = 2000
		sky = { air = 0.2, haze = 0 }
		[[planet.biome]]
		material = { color = [0.62, 0.58, 0.5], rock = [0.56, 0.5, 0.43] }
		[[planet.brush]]
		at = [0, 0]
		radius = 500
		inner_ratio = 1
		height_delta = $2
		texture = "builtin:$1"
	END
	tile stamps "$1" "$work/stamp.toml" --at -1000,0 --altitude 900 --pitch -43 --fov 30 --hour 15.8
}

mkdir -p "$pictures"

preset terra --at 2,-2 --altitude 170 --heading 40 --pitch -7
preset giant --at 43.892,-8.433 --altitude 250 --heading 100 --pitch -11 --hour 15
preset moon --at -6,-14 --altitude 1300 --heading 90 --pitch -48 --hour 15.3
preset desert --at 0,-3 --altitude 45 --heading 45 --pitch -3 --hour 16
preset earth-size --at -50.906,-56.616 --altitude 1200 --heading 70 --pitch -11 --hour 15
preset ringworld --at 0,-3 --altitude 60 --heading 90 --pitch 22 --fov 80 --hour 14
preset rings --at -500,-700 --altitude 150 --heading 235 --pitch -5
preset system --at 2,-48 --altitude 300 --heading 305 --pitch -2 --fov 60
sheet presets

stamp mountain 260
stamp mountains 175
stamp ridge 175
stamp hills 60
stamp volcano 240
stamp caldera 110
stamp crater 90
stamp craters 50
stamp mesa 100
stamp buttes 110
stamp canyon -80
stamp badlands 55
stamp dunes 40
stamp karst 110
stamp island 165
stamp atoll 40
sheet stamps

# A material's albedo is lit by the x and y of its normals, the first two squares of its surface file.
for albedo in "$(dirname "$0")"/../assets/materials/*.jpg; do
	name=$(basename "$albedo" .jpg)
	case $name in *_surface) continue ;; esac
	convert "${albedo%.jpg}_surface.jpg" -crop 512x512 +repage -delete 2--1 -compose Mathematics -define compose:args=0,0.6,-0.6,0.5 -composite \
		-colorspace sRGB "$albedo" -define compose:args=1.9,0,0,0 -composite -set label "$name" "$work/materials-$name.png"
done
montage "$work"/materials-*.png -tile 6x -geometry 214x214+3+3 -background '#1c1e22' -fill '#dddddd' \
	-font DejaVu-Sans -pointsize 14 -quality 84 "$pictures/materials.jpg"
