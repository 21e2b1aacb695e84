package server

import "net/http"

func (s *Server) addStrengthRoutes() {
	const pages, scripts = "/admin/problems/:slug", api + "/problems/:slug"
	s.get(pages+"/strength", admins, s.forTestsOf(s.showStrength))
	s.get(pages+"/suggestions/:id/:part", admins, s.forTestsOf(s.downloadSuggestion))
	s.get(scripts+"/strength", admins, s.forTestsOf(s.apiShowStrength))
	s.get(scripts+"/suggestions", admins, s.forTestsOf(s.apiListSuggestions))
	for _, prefix := range []string{pages, scripts} {
		s.post(prefix+"/strength/measure", admins, s.strengthAction(http.StatusAccepted, s.measureStrength))
		s.post(prefix+"/strength/mistakes/:name/search", admins, s.strengthAction(http.StatusAccepted, s.searchForTest))
		s.post(prefix+"/strength/stress", admins, s.strengthAction(http.StatusAccepted, s.stressAccepted))
		s.post(prefix+"/strength/stop", admins, s.strengthAction(http.StatusOK, s.stopStrength))
		s.post(prefix+"/suggestions/:id/accept", admins, s.strengthAction(http.StatusCreated, s.acceptSuggestion))
		s.post(prefix+"/suggestions/:id/dismiss", admins, s.strengthAction(http.StatusOK, s.dismissSuggestion))
	}

	s.get("/admin/rejudges", admins, s.showRejudges)
	s.post("/admin/rejudges", admins, s.startRejudgeForm)
	s.get("/admin/rejudges/:id", admins, s.showRejudge)
	s.post(scripts+"/rejudge", admins, s.forTestsOf(s.apiRejudgeProblem))
	s.get(api+"/rejudges", admins, s.apiListRejudges)
	s.post(api+"/rejudges", admins, s.apiStartRejudge)
	s.get(api+"/rejudges/:id", admins, s.apiShowRejudge)
	for _, prefix := range []string{"/admin", api} {
		s.post(prefix+"/rejudges/:id/apply", admins, s.applyRejudge)
		s.post(prefix+"/rejudges/:id/cancel", admins, s.cancelRejudge)
	}
}
