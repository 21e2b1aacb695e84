package server

import (
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// problemStanding is a problem with how far one user has come with it.
type problemStanding struct {
	store.Problem
	Standing store.Standing
}

// problemStandings lists the problems that the sender may see.
func (s *Server) problemStandings(r *request, userID int64) ([]problemStanding, error) {
	problems, err := s.visibleProblems(r)
	if err != nil {
		return nil, err
	}
	standings, err := s.store.Standings(r.ctx, []int64{userID}, time.Time{})
	list := make([]problemStanding, len(problems))
	for i, p := range problems {
		list[i] = problemStanding{p, standings[userID][p.ID]}
	}
	return list, err
}

type userPage struct {
	User              store.User
	Solved, Attempted []problemStanding
	Recent            []store.Submission
}

func (s *Server) showUser(r *request) error {
	user, err := s.store.UserByName(r.ctx, r.param("name"))
	if err != nil {
		return orNotFound(err, model.Msg("No user is called “{1}”.", r.param("name")))
	}
	problems, err := s.problemStandings(r, user.ID)
	if err != nil {
		return err
	}
	page := userPage{User: user}
	for _, p := range problems {
		if p.Standing.Solved() {
			page.Solved = append(page.Solved, p)
		} else if p.Standing.Attempts > 0 {
			page.Attempted = append(page.Attempted, p)
		}
	}
	filter := store.Filter{UserID: user.ID, Unpublished: r.user.Admin}
	if page.Recent, _, err = s.store.History(r.ctx, filter, recentSubmissions); err != nil {
		return err
	}
	return r.render("user", page)
}
