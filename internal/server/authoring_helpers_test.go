package server_test

import (
	"bytes"
	"mime/multipart"
	"net/http"
	"net/url"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/store"
)

// authoringForm is a form as a browser holds it, ready to be changed and sent.
type authoringForm struct {
	t      *testing.T
	client *judgetest.Client
	action string
	values url.Values
	files  map[string][2]string
}

func authoringFormIn(t *testing.T, client *judgetest.Client, page *judgetest.Response, selector string) *authoringForm {
	t.Helper()
	form := page.Find(selector)
	if form.Length() != 1 {
		t.Fatalf("%s has no form %s: %.500s", page.Path, selector, page.Text("main"))
	}
	f := &authoringForm{t: t, client: client, action: form.AttrOr("action", ""), values: url.Values{}, files: map[string][2]string{}}
	form.Find("input:not([type=file]), textarea, select").Each(func(_ int, field *goquery.Selection) {
		name := field.AttrOr("name", "")
		switch {
		case field.Is("textarea"):
			f.values.Add(name, field.Text())
		case field.Is("select"):
			f.values.Add(name, field.Find("option[selected]").AttrOr("value", field.Find("option").AttrOr("value", "")))
		case !field.Is("[type=checkbox], [type=radio]"):
			f.values.Add(name, field.AttrOr("value", ""))
		case field.Is("[checked]"):
			f.values.Add(name, field.AttrOr("value", "on"))
		}
	})
	return f
}

func (f *authoringForm) attach(field, name, content string) *authoringForm {
	f.files[field] = [2]string{name, content}
	return f
}

// send sets fields, given as names and values in turn, and submits the form.
func (f *authoringForm) send(fields ...string) *judgetest.Response {
	f.t.Helper()
	for i := 0; i < len(fields); i += 2 {
		f.values.Set(fields[i], fields[i+1])
	}
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for name, values := range f.values {
		for _, value := range values {
			judgetest.Check(f.t, writer.WriteField(name, value))
		}
	}
	for field, file := range f.files {
		part := judgetest.Must(writer.CreateFormFile(field, file[0]))(f.t)
		judgetest.Must(part.Write([]byte(file[1])))(f.t)
	}
	judgetest.Check(f.t, writer.Close())
	return f.client.Do(http.MethodPost, f.action, writer.FormDataContentType(), &body)
}

func authoringEditor(t *testing.T, admin *judgetest.Client, slug string) *authoringForm {
	t.Helper()
	return authoringFormIn(t, admin, admin.Get("/admin/problems/"+slug), "#editor")
}

func authoringStored(t *testing.T, j *judgetest.Judge, slug string) store.Problem {
	t.Helper()
	return judgetest.Must(j.Store.ProblemBySlug(t.Context(), slug))(t)
}
