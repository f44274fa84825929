# `make test-graphics` checks what a graphics card would meet, with stand-ins that need none.

.PHONY: test-graphics

test-graphics: setup-test build
	@scripts/setup.sh glslang-tools mesa-vulkan-drivers libvulkan1 mesa-utils imagemagick
	xvfb-run -a -s '-screen 0 2560x1440x24' scripts/test-graphics.sh $(PROGRAM)
