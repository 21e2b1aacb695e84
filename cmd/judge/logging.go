package main

import (
	"io"
	"log/slog"
)

// logFlags configure the log of a command that keeps running.
type logFlags struct {
	LogFormat string     `env:"JUDGE_LOG_FORMAT" enum:"text,json" default:"text" help:"text or json."`
	LogLevel  slog.Level `env:"JUDGE_LOG_LEVEL" default:"info" help:"debug (every request), info, warn or error."`
}

func (f logFlags) startLog(w io.Writer) {
	options := &slog.HandlerOptions{Level: f.LogLevel}
	if f.LogFormat == "json" {
		slog.SetDefault(slog.New(slog.NewJSONHandler(w, options)))
	} else {
		slog.SetDefault(slog.New(slog.NewTextHandler(w, options)))
	}
}
