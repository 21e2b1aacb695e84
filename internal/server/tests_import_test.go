package server_test

import (
	"archive/zip"
	"bytes"
	"context"
	"fmt"
	"mime/multipart"
	"net"
	"net/http"
	"strings"
	"sync"
	"testing"

	"golang.org/x/text/encoding/korean"
	"golang.org/x/text/encoding/unicode"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/server"
	"github.com/gridjudge/gridjudge/internal/store"
)

// testsZip takes names and contents in turn.
func testsZip(t *testing.T, files ...string) []byte {
	t.Helper()
	var zipped bytes.Buffer
	w := zip.NewWriter(&zipped)
	for i := 0; i < len(files); i += 2 {
		judgetest.Must(judgetest.Must(w.Create(files[i]))(t).Write([]byte(files[i+1])))(t)
	}
	judgetest.Check(t, w.Close())
	return zipped.Bytes()
}

func testsImport(c *judgetest.Client, route string, body []byte) *judgetest.Response {
	return c.Do(http.MethodPost, "/api/v1"+testsAPI+route, "application/zip", bytes.NewReader(body))
}

// testsUpload sends the import form with names and contents in turn.
func testsUpload(t *testing.T, c *judgetest.Client, path string, files ...string) *judgetest.Response {
	t.Helper()
	var body bytes.Buffer
	w := multipart.NewWriter(&body)
	for i := 0; i < len(files); i += 2 {
		judgetest.Must(judgetest.Must(w.CreateFormFile("files", files[i]))(t).Write([]byte(files[i+1])))(t)
	}
	judgetest.Check(t, w.Close())
	return c.Do(http.MethodPost, path+"/import", w.FormDataContentType(), &body)
}

func TestAZipFromWindowsImportsCleanAndOnlyOnce(t *testing.T) {
	t.Parallel()
	judge := judgetest.Start(t, judgetest.Options{})
	admin := judge.Admin()
	zipped := testsZip(t,
		judgetest.Must(korean.EUCKR.NewEncoder().String(`자료\벽.IN`))(t),
		judgetest.Must(unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String("2 7 3\r\n0 1 0 0 0 1 0 \r\n0001000"))(t),
		`자료\벽.OUT`, "\ufeff8 \r\n",
		`자료\one-cell.in`, "1 9 2\n010000010\n",
		`자료\twin.in`, "1 9 2\r\n010000010\r\n\r\n",
		`자료\notes.md`, "notes",
		`__MACOSX\자료\._twin.in`, "\x00\x05",
	)
	testsImport(admin, "/import", zipped).Want(http.StatusOK, `"added":2,"skipped":1`, "notes.md")
	wall := testsOne(admin.API(http.MethodGet, testsAPI+"/벽", nil), http.StatusOK)
	testsEqual(t, []any{testsGrid, "8", false}, []any{wall.Input, wall.Expected, wall.Public})
	testsEqual(t, "9", testsOne(admin.API(http.MethodGet, testsAPI+"/one-cell-2", nil), http.StatusOK).Expected)

	version := judgetest.Must(judge.Store.ProblemBySlug(t.Context(), "14442"))(t).TestsVersion
	testsImport(admin, "/import", zipped).Want(http.StatusOK, `"added":0,"skipped":3`)
	testsEqual(t, version, judgetest.Must(judge.Store.ProblemBySlug(t.Context(), "14442"))(t).TestsVersion)
}

func TestARefusedImportNamesEveryFileAndAddsNothing(t *testing.T) {
	t.Parallel()
	admin := judgetest.Start(t, judgetest.Options{}).Admin()
	before := testsNames(admin)
	files := []string{"1.in", "1 9 2\n010000010\n", "2.in", "2 2 1\n00\n0x\n", "3.in", testsGrid, "3.out", "77"}
	zipped := testsZip(t, files...)
	testsImport(admin, "/import", zipped).Want(http.StatusBadRequest, "2.in: line 3", "3.in: ", "“77”", "“8”")

	preview := testsUpload(t, admin, testsPages, files...).Want(http.StatusOK, "2.in", "Refused: line 3", "“77”", "New: 1")
	testsEqual(t, 0, preview.Find("#confirm").Length())
	admin.Post(preview.Path).Want(http.StatusBadRequest, "Nothing was imported")

	testsImport(admin, "/import", nil).Want(http.StatusBadRequest, "Nothing was sent")
	testsImport(admin, "/import", zipped[:len(zipped)/2]).Want(http.StatusBadRequest, "zip")
	testsImport(admin, "/import", testsZip(t, "notes.md", "")).Want(http.StatusBadRequest, "No test was found")
	admin.Post(testsPages+"/import").Want(http.StatusBadRequest, "Nothing was sent")
	admin.Do(http.MethodPost, testsPages+"/import", "multipart/form-data; boundary=b", strings.NewReader(
		"--b\r\nContent-Disposition: form-data; name=files; filename=1.in\r\n\r\n"+testsGrid)).Want(http.StatusBadRequest, "could not be read")
	admin.Get(testsPages+"/import/999").Want(http.StatusNotFound, "Upload the tests again")
	testsEqual(t, before, testsNames(admin))
}

func TestAPreviewIsConfirmedOnAnotherServerAndOnlyOnce(t *testing.T) {
	t.Parallel()
	judge := judgetest.Start(t, judgetest.Options{})
	admin := judge.Admin()
	before := len(testsNames(admin))
	var preview struct {
		ID  int64
		New []struct{ File, Name string }
	}
	testsImport(admin, "/import/preview", testsZip(t, "a.in", testsGrid, "one-cell.in", "1 9 2\n010000010\n")).Want(http.StatusOK).JSON(&preview)
	testsEqual(t, []struct{ File, Name string }{{"a.in", "a"}, {"one-cell.in", "one-cell-2"}}, preview.New)
	testsEqual(t, before, len(testsNames(admin)))
	testsAdd(admin, "meanwhile", testsGrid)

	otherStore := judgetest.Must(store.Open(t.Context(), judge.DatabaseURL))(t)
	defer otherStore.Close()
	other := judgetest.Must(server.New(otherStore, server.Config{}))(t)
	listener := judgetest.Must(net.Listen("tcp", "127.0.0.1:0"))(t)
	ctx, stop := context.WithCancel(t.Context())
	var serving sync.WaitGroup
	defer serving.Wait()
	defer stop()
	serving.Go(func() { _ = other.Serve(ctx, listener) })
	elsewhere := judgetest.NewClient(t, "http://"+listener.Addr().String())
	elsewhere.Token = admin.Token

	for _, c := range []*judgetest.Client{elsewhere, admin} {
		c.API(http.MethodPost, testsPath(testsAPI+"/import", preview.ID), nil).Want(http.StatusOK, `{"added":1,"skipped":1}`)
	}
	admin.API(http.MethodPost, testsPath("/problems/1938/tests/import", preview.ID), nil).Want(http.StatusNotFound)
	testsEqual(t, before+2, len(testsNames(admin)))
}

func TestAnUploadMayHaveMoreThanAThousandLooseFiles(t *testing.T) {
	t.Parallel()
	var files []string
	for i := range 1100 {
		files = append(files, fmt.Sprintf("%d.out", i), "8")
	}
	admin := judgetest.Start(t, judgetest.Options{}).Admin()
	preview := testsUpload(t, admin, testsPages, append(files, "1099.in", testsGrid)...).Want(http.StatusOK)
	testsEqual(t, []int{1, 1099}, []int{preview.Find("tr.new").Length(), preview.Find("tr.ignored").Length()})
}

func TestExportedTestsImportBackTheSame(t *testing.T) {
	t.Parallel()
	admin := judgetest.Start(t, judgetest.Options{}).Admin()
	bulk := func(body judgetest.Object) { admin.API(http.MethodPost, testsAPI+"/bulk", body).Want(http.StatusOK) }
	testsAdd(admin, "한글", testsGrid)
	bulk(judgetest.Object{"action": "move", "names": []string{"decoy-30"}, "position": 2})
	described := func() []testsReply {
		tests := testsListed(admin)
		for i := range tests {
			tests[i].ID, tests[i].AddedBy = 0, ""
		}
		return tests
	}
	before, names := described(), testsNames(admin)
	exported := admin.API(http.MethodGet, testsAPI+".zip", nil).Want(http.StatusOK).Body

	testsAdd(admin, "stand-in", "1 9 2\n010000010\n")
	bulk(judgetest.Object{"action": "delete", "names": names})
	testsImport(admin, "/import", []byte(exported)).Want(http.StatusOK, `"skipped":0`)
	bulk(judgetest.Object{"action": "delete", "names": []string{"stand-in"}})
	testsEqual(t, before, described())
}
