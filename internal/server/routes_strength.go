package server

func (s *Server) addStrengthRoutes() {
}
