.PHONY: tutorial editor-picture monkey

PICTURES ?= docs/pictures
PHOTOGRAPH = PLANETVIEW_SHOTS=$(abspath $(PICTURES)) go test -count 1 ./ui -run

# Makes the tutorial's island in the real window, and photographs each step.
tutorial: setup-test
	$(PHOTOGRAPH) '^TestIsland$$'

editor-picture: setup-test
	$(PHOTOGRAPH) '^TestStartsOnTheLitSamplePlanetAndIdles$$'

# 10,000 random actions in the real window, under the race detector. SEED picks them.
SEED ?= 1
monkey: setup-test
	go test -race -count 1 -timeout 2h -v -run '^TestMonkey$$' ./ui -monkey.actions 10000 -monkey.seed $(SEED)
