package main

import "github.com/gridjudge/gridjudge/internal/client"

// serverFlag names the judge that a command talks to.
type serverFlag struct {
	Server string `env:"JUDGE_SERVER" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The judge's address; the default is that of a plain \"judge serve\"."`
}

// apiFlags name a judge and a user of it.
type apiFlags struct {
	serverFlag
	Token string `env:"JUDGE_TOKEN" placeholder:"T" help:"A token from the account page or from \"judge token\"."`
}

func (f apiFlags) client() (*client.Client, error) {
	if f.Token == "" {
		return nil, badInput(`give a token with --token or JUDGE_TOKEN; "judge token NAME" and the judge's account page make one`)
	}
	return client.New(f.Server, f.Token)
}
