package server

import "github.com/gridjudge/gridjudge/internal/store"

type homePage struct {
	Problems []problemStanding
	Recent   []store.Submission
}

func (s *Server) showHome(r *request) error {
	problems, err := s.problemStandings(r, r.user.ID)
	if err != nil {
		return err
	}
	recent, _, err := s.store.History(r.ctx, store.Filter{Unpublished: r.user.Admin}, recentSubmissions)
	if err != nil {
		return err
	}
	return r.render("home", homePage{Problems: problems, Recent: recent})
}
