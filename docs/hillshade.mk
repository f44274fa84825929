.PHONY: hillshade

# Draws the pictures of docs/filters.md and docs/layers.md.
hillshade:
	mkdir -p docs/pictures
	go run ./internal/hillshade docs/pictures
