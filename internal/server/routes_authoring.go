package server

func (s *Server) addAuthoringRoutes() {
}
