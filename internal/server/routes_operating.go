package server

func (s *Server) addOperatingRoutes() {
}
