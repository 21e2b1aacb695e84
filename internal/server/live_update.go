package server

import (
	"encoding/json"
	"fmt"
	"sync"

	"github.com/gridjudge/gridjudge/internal/i18n"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// liveUpdate is a submission's state on its way to the open pages. It is drawn
// once for each audience, however many pages there are.
type liveUpdate struct {
	store.LiveSubmission

	mu     sync.Mutex
	events map[audience][]byte
}

// audience is all that an update's event depends on, other than the submission.
type audience struct {
	locale          *i18n.Locale
	seesExplanation bool
}

func newLiveUpdate(submission store.LiveSubmission) *liveUpdate {
	return &liveUpdate{LiveSubmission: submission, events: map[audience][]byte{}}
}

// event returns the server-sent event for the request's sender.
func (u *liveUpdate) event(r *request) (event []byte, err error) {
	to := audience{r.locale, r.user.Admin || r.user.ID == u.UserID}
	u.mu.Lock()
	defer u.mu.Unlock()
	if u.events[to] == nil {
		u.events[to], err = u.draw(r.server.views, to)
	}
	return u.events[to], err
}

// draw makes what live.js calls an Update.
func (u *liveUpdate) draw(views *views, to audience) ([]byte, error) {
	row, err := views.execute(to.locale, "history", "submission-row", u.Submission)
	if err != nil {
		return nil, err
	}
	status, err := views.execute(to.locale, "history", "live-status", u.LiveSubmission)
	if err != nil {
		return nil, err
	}
	data, err := json.Marshal(struct {
		ID     int64  `json:"id"`
		Stage  string `json:"stage"`
		Row    string `json:"row"`
		Status string `json:"status"`
	}{u.ID, stageOf(u.Verdict, u.Explaining && to.seesExplanation), string(row), string(status)})
	return fmt.Appendf(nil, "data: %s\n\n", data), err
}

// stageOf changes whenever a submission's page has more to show.
func stageOf(verdict model.Verdict, explaining bool) string {
	if explaining {
		return string(verdict) + ", explaining"
	}
	return string(verdict)
}
