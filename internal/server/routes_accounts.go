package server

func (s *Server) addAccountRoutes() {
}
