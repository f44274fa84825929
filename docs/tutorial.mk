.PHONY: tutorial editor-picture monkey

# Makes the tutorial's island in the real window, and photographs each step and the editor itself.
PICTURES ?= docs/pictures
tutorial editor-picture: setup-test
	PLANETVIEW_SHOTS=$(abspath $(PICTURES)) go test -count 1 -run '^TestIsland$$' ./ui

# 10,000 random actions in the real window, under the race detector. SEED picks them.
SEED ?= 1
monkey: setup-test
	go test -race -count 1 -timeout 2h -v -run '^TestMonkey$$' ./ui -monkey.actions 10000 -monkey.seed $(SEED)
