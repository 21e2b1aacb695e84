package server

import (
	"net/http"

	"github.com/gridjudge/gridjudge/internal/store"
)

// In the API, what acts on several tests is a POST, and what acts on one is not,
// so a test may be called "import". Pages find a test by id, which a deleted one keeps.
func (s *Server) addTestRoutes() {
	const pages, scripts = "/admin/problems/:slug/tests", api + "/problems/:slug/tests"
	add := func(method, path string, who access, handle testsHandler) {
		s.route(method, path, who, largeBody, s.forTestsOf(handle))
	}

	add(http.MethodGet, pages, admins, s.showTests)
	add(http.MethodPost, pages, admins, s.addTestForm)
	add(http.MethodGet, pages+"/new", admins, s.showNewTest)
	add(http.MethodPost, pages+"/preview", admins, s.previewTest)
	add(http.MethodPost, pages+"/bulk", admins, s.changeTestsForm)
	add(http.MethodPost, pages+"/generate", admins, s.generateTestsForm)
	add(http.MethodGet, pages+"/:id", admins, s.showTest)
	add(http.MethodPost, pages+"/:id", admins, s.editTestForm)
	add(http.MethodGet, pages+"/:id/:part", admins, s.downloadTestByID)
	s.postTestFiles(pages+"/import", s.uploadTestsForm)
	add(http.MethodGet, pages+"/import/:id", admins, s.showTestImport)
	add(http.MethodPost, pages+"/import/:id", admins, s.confirmTestImportForm)
	add(http.MethodGet, pages+".zip", admins, s.exportTests)

	add(http.MethodGet, scripts, readers, s.apiListTests)
	add(http.MethodPost, scripts, admins, s.apiAddTest)
	add(http.MethodPost, scripts+"/bulk", admins, s.apiChangeTests)
	add(http.MethodPost, scripts+"/generate", admins, s.apiGenerateTests)
	add(http.MethodGet, scripts+"/:name", readers, s.apiShowTest)
	add(http.MethodPatch, scripts+"/:name", admins, s.apiEditTest)
	add(http.MethodDelete, scripts+"/:name", admins, s.apiDeleteTest)
	add(http.MethodGet, scripts+"/:name/:part", readers, s.apiDownloadTest)
	s.postTestFiles(scripts+"/import", s.apiImportTests)
	s.postTestFiles(scripts+"/import/preview", s.apiPreviewTestImport)
	add(http.MethodPost, scripts+"/import/:id", admins, s.apiConfirmTestImport)
	add(http.MethodGet, scripts+".zip", admins, s.exportTests)
}

// testsHandler is a handler that is given the problem which the path names.
type testsHandler func(r *request, p store.Problem) error

func (s *Server) forTestsOf(handle testsHandler) handler {
	return func(r *request) error {
		p, err := s.pathProblem(r)
		if err != nil {
			return err
		}
		return handle(r, p)
	}
}

func adminTestsPath(p store.Problem) string { return "/admin/problems/" + p.Slug + "/tests" }
