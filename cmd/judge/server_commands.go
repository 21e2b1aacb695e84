package main

// serverCommands are the commands that need a database or a server.
type serverCommands struct {
	Serve  serveCommand  `cmd:"" help:"Serve the pages and the API, and grade."`
	Worker workerCommand `cmd:"" help:"Grade only, for a judge that is served elsewhere."`
	accountCommands
	dataCommands
	packageCommands
}
