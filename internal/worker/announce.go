package worker

import "context"

// Announce lists the worker with the languages that it expects to have. Finding
// the toolchains takes a moment, in which work should wait rather than be refused.
func (w *Worker) Announce(ctx context.Context, languages []string) {
	w.self.Languages = languages
	w.report(ctx)
}
