package server

func (s *Server) addReportRoutes() {
	s.get("/submissions.csv", readers, s.exportHistory)
	s.get("/users/:name", readers, s.showUser)
	s.get("/problems/:slug/statistics", readers, s.showStatistics)
	s.get("/admin/progress", admins, s.showProgress)
	s.get("/admin/progress.csv", admins, s.exportProgress)
}
