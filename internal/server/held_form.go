package server

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/textfile"
)

// The fields that a held form adds to the original's.
const (
	heldName     = "held_name"
	heldPassword = "held_password"
	// heldFileName is appended to a file field's name.
	heldFileName = ".name"
)

// heldForm is a form that could not be taken, offered for sending again, so
// that neither an expired session nor an outage loses what was typed.
type heldForm struct {
	Action string
	Fields []heldField
	// SignIn asks for a name and a password to go with it.
	SignIn bool
}

type heldField struct {
	Name, Value string
}

// Long values are shown, so that they can be copied; the others stay hidden.
func (f heldField) Long() bool { return strings.Contains(f.Value, "\n") || len(f.Value) > 80 }

// parseSmallForm reads a form for a sender who has not been admitted, and who
// therefore may not fill the disk with an upload.
func (r *request) parseSmallForm() bool {
	req := r.Request()
	if req.Method != http.MethodPost || req.ContentLength > largeBody {
		return false
	}
	req.Body = http.MaxBytesReader(r.Response(), req.Body, largeBody)
	return r.parseForm() == nil
}

func (r *request) holdForm(signIn bool) *heldForm {
	if !r.parseSmallForm() {
		return nil
	}
	req := r.Request()
	form := &heldForm{Action: localPath(req.URL.RequestURI()), SignIn: signIn}
	hold := func(name, value string) {
		if value != "" && name != heldName && !strings.Contains(name, "password") {
			form.Fields = append(form.Fields, heldField{name, model.Printable(value)})
		}
	}
	for _, name := range slices.Sorted(maps.Keys(req.PostForm)) {
		if strings.Contains(name, "password") && name != heldPassword {
			return nil // without its password the form cannot be sent again
		}
		for _, value := range req.PostForm[name] {
			hold(name, value)
		}
	}
	if req.MultipartForm != nil {
		for field := range req.MultipartForm.File {
			name, content, _ := r.upload(field)
			if text := string(textfile.Decode(content)); !strings.Contains(text, "\x00") {
				hold(field, text)
				hold(field+heldFileName, name)
			}
		}
	}
	return form
}

func (r *request) triedHeldSignIn() bool { return r.Request().PostForm.Has(heldName) }

func (s *Server) signInFromHeldForm(r *request) error {
	if !r.parseSmallForm() || !r.triedHeldSignIn() {
		return errSignIn
	}
	user, err := s.authenticate(r, r.FormValue(heldName), r.FormValue(heldPassword))
	if err != nil {
		return err
	}
	return s.startSession(r, user)
}
