.PHONY: hillshade

# Draws the pictures of docs/brushes.md and docs/biomes.md.
hillshade:
	mkdir -p docs/pictures
	go run ./internal/testing/hillshade docs/pictures
