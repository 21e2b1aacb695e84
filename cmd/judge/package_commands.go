package main

type packageCommands struct{}
