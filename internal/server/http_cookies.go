package server

import (
	"encoding/base64"
	"net/http"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
)

const (
	sessionCookie  = "judge_session"
	languageCookie = "judge_language"
	// lastLanguageCookie remembers the programming language.
	lastLanguageCookie = "judge_last_language"
	noticeCookie       = "judge_notice"
)

const preferenceLifetime = 365 * 24 * time.Hour

func (r *request) cookie(name string) string {
	cookie, err := r.Cookie(name)
	if err != nil {
		return ""
	}
	return cookie.Value
}

// setCookie marks a cookie Secure only over HTTPS: classrooms sign in over plain HTTP.
func (r *request) setCookie(name, value string, lifetime time.Duration) {
	r.SetCookie(&http.Cookie{
		Name: name, Value: value, Path: "/", MaxAge: int(lifetime.Seconds()),
		HttpOnly: true, SameSite: http.SameSiteLaxMode, Secure: r.server.isHTTPS(r.Request()),
	})
}

func (r *request) deleteCookie(name string) { r.setCookie(name, "", -time.Second) }

// redirectWith is redirect with a short notice for the top of the next page.
func (r *request) redirectWith(path string, notice model.Message) error {
	r.setCookie(noticeCookie, base64.RawURLEncoding.EncodeToString([]byte(r.locale.Say(notice))), time.Minute)
	return r.redirect(path)
}

func (r *request) takeNotice() string {
	encoded := r.cookie(noticeCookie)
	if encoded == "" {
		return ""
	}
	r.deleteCookie(noticeCookie)
	notice, _ := base64.RawURLEncoding.DecodeString(encoded)
	return model.Printable(string(notice))
}

func (s *Server) chooseLanguage(r *request) error {
	r.setCookie(languageCookie, s.locales.Choose(r.param("tag")).Tag, preferenceLifetime)
	return r.redirect(localPath(r.QueryParam("next")))
}
