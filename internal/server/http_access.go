package server

import (
	"errors"
	"net/http"
	"strings"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// access is who may use a route. There is no zero value, so none is open by accident.
type access int

const (
	anyone access = iota + 1
	// readers are visitors too, unless the admin requires signing in to read.
	readers
	members
	admins
)

var (
	crossOrigin = http.NewCrossOriginProtection()

	errCrossOrigin = refuse(http.StatusForbidden, model.Msg("This form was sent from another site, so it was refused."))
	errSignIn      = refuse(http.StatusUnauthorized, model.Msg("Sign in to go on."))
	errNoToken     = refuse(http.StatusUnauthorized,
		model.Msg("Send the header “Authorization: Bearer TOKEN” with a valid token. POST /api/v1/tokens makes one."))
	errAdminsOnly = refuse(http.StatusForbidden, model.Msg("Only an admin may do this."))
)

func (s *Server) admit(r *request, who access) error {
	if err := crossOrigin.Check(r.Request()); err != nil {
		return errCrossOrigin
	}
	var err error
	if r.settings, err = s.store.Settings(r.ctx); err != nil {
		return err
	}
	// A stale token must not stand in the way of asking for a new one.
	if err := s.identify(r); err != nil && (who != anyone || !errors.Is(err, errNoToken)) {
		return err
	}
	if who == anyone || who == readers && !r.settings.SignInToRead {
		return nil
	}
	if !r.signedIn() {
		if r.isAPI() {
			return errNoToken
		}
		if err := s.signInFromHeldForm(r); err != nil {
			return err
		}
	}
	if who == admins && !r.user.Admin {
		return errAdminsOnly
	}
	return nil
}

// identify reads the API's token or a page's session. The API ignores cookies,
// so no other site can call it in a user's name.
func (s *Server) identify(r *request) (err error) {
	if r.isAPI() {
		scheme, token, _ := strings.Cut(r.Request().Header.Get("Authorization"), " ")
		if !strings.EqualFold(scheme, "Bearer") {
			return nil
		}
		if r.user, err = s.store.UserByToken(r.ctx, strings.TrimSpace(token)); errors.Is(err, store.ErrNotFound) {
			return errNoToken
		}
		return err
	}
	if secret := r.cookie(sessionCookie); secret != "" {
		if r.user, err = s.store.UserBySession(r.ctx, secret); errors.Is(err, store.ErrNotFound) {
			return nil
		}
	}
	return err
}
