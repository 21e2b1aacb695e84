// Package migrations embeds the database schema. A released file is never edited.
package migrations

import "embed"

// Files holds the numbered up and down migrations for golang-migrate.
//
//go:embed *.sql
var Files embed.FS
