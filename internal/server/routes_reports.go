package server

func (s *Server) addReportRoutes() {
}
