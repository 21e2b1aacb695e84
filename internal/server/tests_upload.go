package server

import (
	"errors"
	"io"
	"io/fs"
	"net/http"
	"os"

	"github.com/labstack/echo/v4"

	"github.com/gridjudge/gridjudge/internal/archive"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// postTestFiles is route for admins, with the body left to the handler: the
// standard form parser stops at 1,000 files, which is only 500 tests.
func (s *Server) postTestFiles(path string, handle testsHandler) {
	s.echo.POST(path, func(c echo.Context) error {
		r := s.requestOf(c)
		if err := limitBody(c, archive.MaxUploadBytes); err != nil {
			return err
		}
		if err := s.admit(r, admins); err != nil {
			return err
		}
		return s.forTestsOf(handle)(r)
	})
}

// checkTestUpload reads the request's files and prepares each test in them, one at a time.
func (s *Server) checkTestUpload(r *request, p store.Problem) (store.TestImport, error) {
	upload := store.TestImport{Revision: p.Revision}
	spool, err := newTestSpool()
	if err != nil {
		return upload, err
	}
	defer spool.file.Close()
	if err := spool.receive(r); err != nil {
		return upload, err
	}
	if spool.size == 0 {
		return upload, model.Msg("Nothing was sent. Choose a zip, or the tests’ files.")
	}
	found, err := archive.ReadTests(spool.uploads)
	if err != nil {
		return upload, err
	}
	prepared, err := s.prepareTests(r, p, found.Tests)
	for i, test := range prepared {
		upload.Tests = append(upload.Tests, store.UploadedTest{Test: test.Test, File: found.Tests[i].File, Refused: test.Refused})
	}
	upload.Ignored = found.Skipped
	return upload, err
}

// testSpool holds all of an upload's files, end to end, in one temporary file.
type testSpool struct {
	file    *os.File
	size    int64
	uploads []archive.Upload
}

// newTestSpool unlinks the file at once, so that not even a crash leaves it behind.
func newTestSpool() (*testSpool, error) {
	file, err := os.CreateTemp("", "gridjudge-tests-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return &testSpool{file: file}, nil
}

// receive takes a form's files, or from a script also a bare zip.
func (s *testSpool) receive(r *request) error {
	parts, err := r.Request().MultipartReader()
	if errors.Is(err, http.ErrNotMultipart) && r.isAPI() {
		return s.add("upload.zip", r.Request().Body)
	} else if err != nil {
		return nil //nolint:nilerr // a form that was held for signing in has lost its files
	}
	for len(s.uploads) <= archive.MaxEntries {
		part, err := parts.NextPart()
		if err == io.EOF { // a wrapped EOF is a form that was cut short
			return nil
		} else if err != nil {
			return unreadableBody(err)
		}
		if part.FileName() != "" {
			if err := s.add(part.FileName(), part); err != nil {
				return err
			}
		}
	}
	return model.Msg("The upload holds more than {1} files.", archive.MaxEntries)
}

func (s *testSpool) add(name string, content io.Reader) error {
	size, err := io.Copy(s.file, content)
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure // the disk's fault, not the sender's
	} else if err != nil {
		return unreadableBody(err)
	}
	s.uploads = append(s.uploads, archive.Upload{Name: name, Content: io.NewSectionReader(s.file, s.size, size), Size: size})
	s.size += size
	return nil
}
