package server

import "net/http"

func (s *Server) addAuthoringRoutes() {
	s.get("/problems/:slug/images/:name", readers, s.showImage)

	s.get("/admin", admins, s.showAdminProblems)
	s.post("/admin/problems", admins, s.createProblem)
	s.get("/admin/problems/:slug", admins, s.showProblemEditor)
	s.route(http.MethodPost, "/admin/problems/:slug", admins, maxEditorBody, s.editProblem)
	s.post("/admin/problems/:slug/published", admins, s.publishProblem)
}
