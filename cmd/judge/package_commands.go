package main

type packageCommands struct {
	Export exportCommand `cmd:"" help:"Save a judge's problem as a Kattis package."`
	Import importCommand `cmd:"" help:"Create or replace a judge's problem from a Kattis package."`
}
