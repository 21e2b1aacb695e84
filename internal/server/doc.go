// Package server is the judge's web pages and API. It never runs a program: it
// queues tasks for workers.
//
// Start at routes.go, which lists every route with its audience and its handler.
// A file's name begins with its feature:
//
//	account     registering, signing in, one's own password and tokens
//	problem     a problem's pages, and the admin's list and editor
//	program     a problem's own programs: solutions, validators and the like
//	package     whole problems in and out
//	tests       a problem's tests
//	strength    which tests catch which known mistakes
//	submit      sending a program or an answer, and trying a program out
//	submission  one submission, and who may see what of it
//	history     lists of submissions
//	standings   who has solved what, and how
//	rejudge     grading again
//	users       the admin's pages about accounts
//	queue       workers and tasks, as a page and as metrics
//
// The rest serves them all. http_*.go is what a request passes on its way in and
// out, view*.go makes HTML, live_*.go carries the database's events to open pages
// and waiting requests, and task.go has workers do what a request waits for.
//
// # Handlers
//
// A handler takes a request and returns an error, which showError turns into a
// page or JSON. A model.Message or a refusal reaches the sender; any other error
// is the judge's fault.
//
//   - showX serves a page, through renderX where a refused form needs that page too.
//   - A form's handler ends in redirectWith, which leaves a notice for the next
//     page, or in orShowForm, which draws the form again with what was typed.
//   - Where a page and the API do the same, xForm and apiX each read their own
//     input and call x. A button that takes no input has one handler for both.
//   - findX and pathX treat what the sender may not see as absent.
package server
