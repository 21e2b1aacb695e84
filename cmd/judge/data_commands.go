package main

type dataCommands struct{}
