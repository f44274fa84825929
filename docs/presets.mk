.PHONY: preset-sheets

# Renders the two contact sheets of docs/worlds.md and docs/brushes.md.
preset-sheets: build
	@scripts/setup.sh xvfb xauth libgl1-mesa-dri imagemagick fonts-dejavu-core
	xvfb-run -a docs/presets.sh $(PROGRAM) docs/pictures
