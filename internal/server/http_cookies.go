package server

import (
	"net/http"
	"time"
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

func (s *Server) chooseLanguage(r *request) error {
	r.setCookie(languageCookie, s.locales.Choose(r.param("tag")).Tag, preferenceLifetime)
	return r.redirect(localPath(r.QueryParam("next")))
}
