package project

import (
	"context"
	"fmt"
	"slices"

	"example.com/planetview/brushes"
	"example.com/planetview/ground"
	"example.com/planetview/internal/app/drainagecheck"
)

// Check lists all the errors and warnings of a project. The scene is nil if there are errors. A planet that has both
// drainage and surface brushes is baked, to compare them; if ctx ends meanwhile, that is an error.
func Check(ctx context.Context, path string) (*ground.Scene, Problems) {
	d := newDocument(path, Options{})
	l := d.newLoader(nil)
	l.allWarnings, l.sources = true, map[*brushes.Brush]brushSource{}
	_, err := d.start(l)
	if l.failed {
		return nil, l.problems
	}
	if err == nil {
		err = l.checkDrainage(ctx)
	}
	if err != nil {
		return nil, append(l.problems, Problem{File: path, Message: err.Error()})
	}
	return d.Scene(), l.problems
}

// checkDrainage adds the warnings that need a compiled planet.
func (l *loader) checkDrainage(ctx context.Context) error {
	const maxBakeSeconds = 300 // on one core
	if len(l.problems) >= maxProblems {
		return nil
	}
	defer l.sortProblems()
	for _, p := range l.doc.Planets() {
		note := func(format string, args ...any) {
			l.add(Problem{File: l.name, Key: "drainage", Warning: true, Message: fmt.Sprintf("on planet %q, ", p.Settings().Name) + fmt.Sprintf(format, args...)})
		}
		snapshot, list := p.Ground().Snapshot(), p.Brushes()
		if snapshot.Settings().Drainage != nil && slices.ContainsFunc(list, drainagecheck.MayDisturbWater) {
			var err error
			if seconds, _ := snapshot.BakeCost(); seconds > maxBakeSeconds {
				note("no brush was compared with the rivers, because baking would take about %.0f minutes", seconds/60)
			} else if snapshot, err = p.Ground().Exact(ctx); err != nil {
				return err
			}
		}
		warnings, skipped, err := drainagecheck.Brushes(ctx, snapshot, list)
		if err != nil {
			return err
		}
		for _, w := range warnings {
			source := l.sources[w.Brush]
			source.file.add(Problem{source.file.name, source.table.Nearest(w.Key).Line(), w.Key, w.Message, true})
		}
		if skipped > 0 {
			note("the %d smallest surface brushes were not compared with the rivers, to save time: the editor's inspector checks any one", skipped)
		}
	}
	return nil
}
