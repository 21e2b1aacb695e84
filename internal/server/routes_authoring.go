package server

import (
	"net/http"

	"github.com/gridjudge/gridjudge/internal/archive"
)

func (s *Server) addAuthoringRoutes() {
	s.get("/problems/:slug/images/:name", readers, s.showImage)

	s.get("/admin", admins, s.showAdminProblems)
	s.post("/admin/problems", admins, s.createProblem)
	s.get("/admin/problems/:slug", admins, s.showProblemEditor)
	s.route(http.MethodPost, "/admin/problems/:slug", admins, maxEditorBody, s.editProblem)
	s.post("/admin/problems/:slug/published", admins, s.publishProblem)

	s.get("/admin/problems/:slug/programs", admins, s.showPrograms)
	s.get("/admin/problems/:slug/program", admins, s.showProgramEditor)
	s.route(http.MethodPost, "/admin/problems/:slug/program", admins, maxEditorBody, s.editProgram)
	s.post("/admin/problems/:slug/examples", admins, s.runExamples)
	s.post("/admin/problems/:slug/audit", admins, s.auditTests)
	s.post("/admin/problems/:slug/outputs", admins, s.adoptOutputs)
	s.get(api+"/problems/:slug/examples", admins, s.apiShowExamples)

	s.get("/admin/problems/:slug/package", admins, s.exportPackage)
	s.route(http.MethodPost, "/admin/packages", admins, archive.MaxUploadBytes, s.importPackageForm)
	s.get(api+"/problems/:slug/package", admins, s.exportPackage)
	s.route(http.MethodPut, api+"/problems/:slug/package", admins, archive.MaxUploadBytes, s.apiImportPackage)
}
