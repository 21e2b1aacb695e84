package main

type accountCommands struct{}
