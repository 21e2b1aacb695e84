package server

import "net/http"

const api = "/api/v1"

func (s *Server) addRoutes() {
	s.get("/healthz", anyone, s.showHealth)
	s.get("/language/:tag", anyone, s.chooseLanguage)
	s.get(api+"/openapi.yaml", anyone, showOpenAPI)

	s.get("/login", anyone, s.showSignIn)
	s.post("/login", anyone, s.signIn)
	s.post("/logout", anyone, s.signOut)
	s.get("/register", anyone, s.showRegister)
	s.post("/register", anyone, s.register)
	s.post(api+"/users", anyone, s.apiCreateUser)
	s.post(api+"/tokens", anyone, s.apiCreateToken)

	s.get("/", readers, s.showHome)
	s.get("/problems/:slug", readers, s.showProblem)
	s.get("/problems/:slug/editorial", readers, s.showEditorial)
	s.get("/problems/:slug/tests/:name", readers, s.showPublicTest)
	s.get("/problems/:slug/tests/:name/:part", readers, s.downloadPublicTest)
	s.get(api+"/problems", readers, s.apiListProblems)

	s.route(http.MethodPost, "/problems/:slug/programs", members, largeBody, s.submitProgramForm)
	s.route(http.MethodPost, "/problems/:slug/runs", members, largeBody, s.tryProgram)
	s.route(http.MethodPost, "/problems/:slug/answers", members, largeBody, s.submitAnswerForm)
	s.route(http.MethodPost, api+"/submissions", members, largeBody, s.apiSubmit)

	s.get("/submissions", readers, s.showHistory)
	s.get("/submissions/:id", readers, s.showSubmission)
	s.get("/submissions/live", readers, s.streamSubmissions)
	s.get("/submissions/:id/judgements/:judgement/runs/:position/:part", members, s.downloadRun)
	s.get("/submissions/:id/judgements/:judgement/counterexample/:part", members, s.downloadCounterexample)
	s.post("/submissions/:id/judgements/:judgement/counterexample", admins, s.adoptCounterexample)
	s.post("/submissions/:id/resubmit", members, s.resubmit)
	s.get(api+"/submissions", readers, s.apiListSubmissions)
	s.get(api+"/submissions/:id", readers, s.apiShowSubmission)

	s.get("/submissions.csv", readers, s.exportHistory)
	s.get("/users/:name", readers, s.showUser)
	s.get("/problems/:slug/statistics", readers, s.showStatistics)
	s.get("/admin/progress", admins, s.showProgress)
	s.get("/admin/progress.csv", admins, s.exportProgress)

	s.get("/metrics", admins, s.showMetrics)
	s.get("/admin/queue", admins, s.showQueue)

	s.addTestRoutes()
	s.addStrengthRoutes()
	s.addAuthoringRoutes()
	s.addAccountRoutes()
}
