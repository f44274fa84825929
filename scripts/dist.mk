# `make dist` packs the program for Linux and Windows into dist/, on an x86-64 Linux machine.
# `make dist-test` then unpacks both elsewhere and renders a planet with each, the Windows one under Wine.

.PHONY: dist dist-test

dist: setup-build
	@scripts/setup.sh g++-mingw-w64-x86-64-win32 zip
	rm -rf dist
	scripts/dist.sh linux
	scripts/dist.sh windows

dist-test: dist
	@scripts/setup.sh xvfb xauth libgl1-mesa-dri unzip wine wine64
	scripts/dist-test.sh
