package server_test

import (
	"archive/zip"
	"bytes"
	"maps"
	"mime/multipart"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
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

// The programs of a problem that asks for the largest of n numbers.
const (
	authoringSolution  = "input()\nprint(max(map(int, input().split())))\n"
	authoringMistake   = "input()\nprint(max(0, *map(int, input().split())))\n"
	authoringValidator = "import sys\nn = int(input())\nif n != len(input().split()):\n    print('miscounted')\n    sys.exit(43)\nsys.exit(42)\n"
	authoringGenerator = `import random, sys
seed, size = map(int, sys.argv[1:])
random.seed(seed)
n = min(size, 1000)
print(n)
print(*(random.randint(-9, 1) for _ in range(n)))
`
	// authoringChecker takes any number that is at least the expected one, and crashes on a word.
	authoringChecker = "import sys\nsys.exit(42 if int(input()) >= int(open(sys.argv[2]).read()) else 43)  # top secret\n"
)

// authoringPackage zips that problem, with files added or replaced.
func authoringPackage(t *testing.T, changes map[string]string) string {
	t.Helper()
	files := map[string]string{
		"problem.yaml":            "problem_format_version: 2025-09\nname: Largest\nlimits: {time_limit: 2}\n",
		"statement/problem.en.md": "Print the largest.",
		"data/sample/1.in":        "2\n1 2\n", "data/sample/1.ans": "2\n",
		"data/secret/negative.in": "3\n-701 -702 -703\n", "data/secret/negative.ans": "-701\n",
	}
	maps.Copy(files, changes)
	var zipped strings.Builder
	writer := zip.NewWriter(&zipped)
	for name, text := range files {
		file := judgetest.Must(writer.Create("largest/" + name))(t)
		judgetest.Must(file.Write([]byte(text)))(t)
	}
	judgetest.Check(t, writer.Close())
	return zipped.String()
}

func authoringPut(client *judgetest.Client, slug, zipped string) *judgetest.Response {
	return client.Do(http.MethodPut, "/api/v1/problems/"+slug+"/package", "application/zip", strings.NewReader(zipped))
}

func authoringExamples(t *testing.T, admin *judgetest.Client, slug string) (report model.ExampleReport) {
	t.Helper()
	admin.API(http.MethodGet, "/problems/"+slug+"/examples?wait=120", nil).Want(http.StatusOK).JSON(&report)
	if report.Status != model.Done {
		t.Fatalf("the examples are still %s", report.Status)
	}
	return report
}

// authoringProgram opens the editor of a problem's program, given its address's query.
func authoringProgram(t *testing.T, admin *judgetest.Client, slug, query string) *authoringForm {
	t.Helper()
	return authoringFormIn(t, admin, admin.Get("/admin/problems/"+slug+"/program?"+query), "#program-editor")
}
