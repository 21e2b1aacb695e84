package server

func (s *Server) addOperatingRoutes() {
	s.get("/metrics", admins, s.showMetrics)
	s.get("/admin/queue", admins, s.showQueue)
}
