package server

import (
	"crypto/rand"
	"net/http"
	"net/url"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

const usersPageSize = 50

type usersPage struct {
	Settings store.Settings
	Users    []store.User
	Search   string
	// First and Next lead to other pages of the list, where there are any.
	First, Next string
	Class       classForm
}

func (s *Server) showUsers(r *request) error { return s.renderUsers(r, http.StatusOK, classForm{}) }

func (s *Server) renderUsers(r *request, status int, class classForm) error {
	class.Key = rand.Text()
	page := usersPage{Settings: r.settings, Search: model.Printable(r.QueryParam("search")), Class: class}
	users, err := s.store.SearchUsers(r.ctx, page.Search, r.QueryParam("after"), usersPageSize+1)
	if err != nil {
		return err
	}
	page.Users = users[:min(len(users), usersPageSize)]
	first := "/admin/users?search=" + url.QueryEscape(page.Search)
	if r.QueryParam("after") != "" {
		page.First = first
	}
	if len(users) > usersPageSize {
		page.Next = first + "&after=" + url.QueryEscape(users[usersPageSize-1].Name)
	}
	return r.renderStatus(status, "admin_users", page)
}

func (s *Server) changeAccess(r *request) error {
	if err := s.store.SetAccess(r.ctx, r.FormValue("registration_open") != "", r.FormValue("sign_in_to_read") != ""); err != nil {
		return err
	}
	return r.redirectWith("/admin/users", model.Msg("The access settings are saved."))
}
