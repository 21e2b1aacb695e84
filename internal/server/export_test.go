package server

// Routes lists every registered route as "METHOD /path".
func (s *Server) Routes() []string {
	var routes []string
	for _, route := range s.echo.Routes() {
		routes = append(routes, route.Method+" "+route.Path)
	}
	return routes
}
