// Package web embeds what people see: templates, static files and translations.
package web

import "embed"

// Files holds the folders templates, static and locales.
//
//go:embed templates static locales
var Files embed.FS
