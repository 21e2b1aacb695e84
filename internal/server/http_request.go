package server

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"mime"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"syscall"

	"github.com/labstack/echo/v4"

	"github.com/gridjudge/gridjudge/internal/i18n"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
	"github.com/gridjudge/gridjudge/internal/textfile"
)

// request is one request with who sent it. It must not outlive its handler.
type request struct {
	echo.Context
	ctx    context.Context
	server *Server
	locale *i18n.Locale
	// user is the zero User for a visitor.
	user     store.User
	settings store.Settings
}

// requestOf returns the one request that belongs to an Echo context.
func (s *Server) requestOf(c echo.Context) *request {
	const key = "request"
	if r, ok := c.Get(key).(*request); ok {
		return r
	}
	r := &request{Context: c, ctx: c.Request().Context(), server: s}
	r.locale = s.locales.Choose(r.cookie(languageCookie), c.Request().Header.Get("Accept-Language"))
	c.Set(key, r)
	return r
}

func (r *request) signedIn() bool { return r.user.ID != 0 }

// isAPI reports whether the request comes from a script, which signs in with a token and reads JSON.
func (r *request) isAPI() bool {
	path := r.Request().URL.Path
	return strings.HasPrefix(path, "/api/") || path == "/metrics" || path == "/healthz"
}

// param returns a path parameter. Echo leaves it escaped if the path was escaped in an unusual way.
func (r *request) param(name string) string {
	value := r.Param(name)
	if unescaped, err := url.PathUnescape(value); err == nil && r.Request().URL.RawPath != "" {
		return unescaped
	}
	return value
}

// paramID returns a numeric path parameter, or zero, which is nothing's id.
func (r *request) paramID(name string) int64 {
	id, _ := strconv.ParseInt(r.Param(name), 10, 64)
	return id
}

// queryInt reads an optional whole number that is not negative.
func (r *request) queryInt(name string, fallback int64) (int64, error) {
	text := strings.TrimSpace(r.QueryParam(name))
	if text == "" {
		return fallback, nil
	}
	number, err := strconv.ParseInt(text, 10, 64)
	if err != nil || number < 0 {
		return 0, model.Msg("{1} must be a whole number, not “{2}”.", name, text)
	}
	return number, nil
}

// formMemory is how much of an upload is kept in memory; the rest goes to temporary files.
const formMemory = 8 << 20

// parseForm exists because FormValue would make an oversized body look like empty fields.
func (r *request) parseForm() error {
	if err := r.Request().ParseForm(); err != nil {
		return unreadableBody(err)
	}
	if err := r.Request().ParseMultipartForm(formMemory); err != nil && !errors.Is(err, http.ErrNotMultipart) {
		return unreadableBody(err)
	}
	return nil
}

// textArea returns a field's text with LF line ends. Browsers send CRLF, whatever was typed.
func (r *request) textArea(field string) []byte {
	return []byte(strings.ReplaceAll(r.FormValue(field), "\r\n", "\n"))
}

// upload returns the name and content of a form's file, or nothing if none was chosen.
func (r *request) upload(field string) (name string, content []byte, err error) {
	header, err := r.FormFile(field)
	if errors.Is(err, http.ErrMissingFile) || errors.Is(err, http.ErrNotMultipart) {
		// A held form carries a file as text.
		return r.FormValue(field + heldFileName), r.textArea(field), nil
	} else if err != nil {
		return "", nil, err
	}
	file, err := header.Open()
	if err != nil {
		return "", nil, err
	}
	content, err = io.ReadAll(file)
	return header.Filename, content, errors.Join(err, file.Close())
}

// readJSON reads the body whatever its Content-Type, since curl -d calls JSON a form.
func (r *request) readJSON(target any) error {
	body, err := io.ReadAll(r.Request().Body)
	if err != nil {
		return unreadableBody(err)
	}
	err = json.Unmarshal(textfile.Decode(body), target)
	if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok && mismatch.Field != "" {
		return model.Msg("The field {1} must be a {2}, not a {3}.", mismatch.Field, mismatch.Type.Kind(), mismatch.Value)
	} else if err != nil {
		return model.Msg("The body must be a JSON object: {1}", err.Error())
	}
	return nil
}

func unreadableBody(err error) error {
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge || errors.Is(err, syscall.ENOSPC) {
		return err
	}
	return model.Msg("The request could not be read: {1}", err.Error())
}

// redirect sends the browser on after a form.
func (r *request) redirect(path string) error { return r.Redirect(http.StatusSeeOther, path) }

// attach marks the response as a file to be saved.
func (r *request) attach(fileName, contentType string) {
	r.Response().Header().Set("Content-Type", contentType)
	r.Response().Header().Set("Content-Disposition", mime.FormatMediaType("attachment", map[string]string{"filename": fileName}))
}

// download sends text as a file to be saved.
func (r *request) download(fileName string, text []byte) error {
	r.attach(fileName, echo.MIMETextPlainCharsetUTF8)
	_, err := r.Response().Write(text)
	return err
}

// localPath returns target if it stays on this site, and the home page if not.
func localPath(target string) string {
	if _, err := url.Parse(target); err != nil || !strings.HasPrefix(target, "/") ||
		strings.HasPrefix(target, "//") || strings.Contains(target, `\`) {
		return "/"
	}
	return target
}
