#!/bin/sh
# Runs each packed program alone in an empty folder, and checks that both give the same cache and the same picture.
# Then runs the tests of saving, locks and recovery as Windows programs.
set -eu

root=$PWD
work=$(mktemp -d)
export WINEPREFIX="$work/wine" WINEDEBUG=-all WINEDLLOVERRIDES="mscoree=;mshtml=;winemenubuilder.exe="
trap 'wineserver -k 2>/dev/null || true; rm -rf "$work"' EXIT
cd "$work"
mkdir linux windows
tar -xzf "$root"/dist/*-linux-*.tar.gz -C linux --strip-components=1 --wildcards '*/planetview'
unzip -qj "$root"/dist/*-windows-*.zip '*/planetview.exe' -d windows

xvfb-run -a sh -c 'wineboot --init && wineserver -w' >/dev/null 2>&1
standin="$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll"
[ -e "$standin" ] || x86_64-w64-mingw32-gcc-win32 -shared -o "$standin" "$root/scripts/bcryptprimitives.c" -ladvapi32

exercise() {
	"$@" --version
	"$@" new "my wörld.toml"
	"$@" compile "my wörld.toml" -o world.pvc
	xvfb-run -a "$@" render world.pvc -o coverage.png --size 320x200 --view coverage
	xvfb-run -a "$@" render world.pvc -o lit.png --size 640x400
}
export LC_ALL=C.UTF-8
(cd linux && exercise ./planetview)
(cd windows && exercise wine planetview.exe)
cmp linux/world.pvc windows/world.pvc
cmp linux/coverage.png windows/coverage.png
cp windows/lit.png "$root/dist/wine.png"

cd "$root"
as_windows() { CGO_ENABLED=0 GOOS=windows go test -count 1 -exec wine -tags wine -ldflags -checklinkname=0 "$@"; }
as_windows -short ./internal/base/atomicfile ./internal/base/fileinfo ./internal/app/project
as_windows -run TestRunsAtOnceKeepEveryEdit ./cmd/planetview
echo "Both packages work. dist/wine.png is what the Windows build drew."
