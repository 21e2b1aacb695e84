package archive

import "io"

// Upload is one file as it was sent: a zip, or a test's input or output.
type Upload struct {
	Name    string
	Content io.ReaderAt
	Size    int64
}
