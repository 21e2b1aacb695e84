package server

import "net/http"

func (s *Server) addAccountRoutes() {
	s.get("/account", members, s.showAccount)
	s.post("/account/display-name", members, s.changeDisplayName)
	s.post("/account/password", members, s.changePassword)
	s.post("/account/tokens", members, s.createToken)
	s.post("/account/tokens/:id/revoke", members, s.revokeToken)

	s.get("/admin/users", admins, s.showUsers)
	s.post("/admin/access", admins, s.changeAccess)
	s.route(http.MethodPost, "/admin/class", admins, classListBody, s.createClass)
	s.get("/admin/users/:name", admins, s.showManagedUser)
	s.post("/admin/users/:name/password", admins, s.resetPassword)
	s.post("/admin/users/:name/disabled", admins, s.setDisabled)
	s.post("/admin/users/:name/admin", admins, s.setAdmin)
}
