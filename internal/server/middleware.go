package server

import (
	"io"
	"log/slog"
	"net"
	"net/http"
	"slices"
	"time"

	"github.com/labstack/echo/v4"
)

const contentSecurityPolicy = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; " +
	"connect-src 'self'; form-action 'self'; base-uri 'none'; frame-ancestors 'none'"

func secureHeaders(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		header := c.Response().Header()
		header.Set("Content-Security-Policy", contentSecurityPolicy)
		header.Set("X-Content-Type-Options", "nosniff")
		// Stricter policies blank the Origin header, which the CSRF check needs over plain HTTP.
		header.Set("Referrer-Policy", "same-origin")
		header.Set("Cache-Control", "private, no-cache")

		control := http.NewResponseController(c.Response().Writer)
		c.Response().Writer = stallingWriter{c.Response().Writer, control}
		return next(c)
	}
}

func logRequests(next echo.HandlerFunc) echo.HandlerFunc {
	return func(c echo.Context) error {
		start := time.Now()
		if err := next(c); err != nil {
			c.Error(err)
		}
		slog.Debug("request", "method", c.Request().Method, "path", c.Request().URL.Path,
			"status", c.Response().Status, "address", c.RealIP(), "took", time.Since(start))
		return nil
	}
}

// stallingWriter drops a client that stops reading. One deadline for the whole
// response would cut streams and large downloads instead.
type stallingWriter struct {
	http.ResponseWriter
	control *http.ResponseController
}

func (w stallingWriter) Write(data []byte) (int, error) {
	_ = w.control.SetWriteDeadline(time.Now().Add(stallTimeout))
	return w.ResponseWriter.Write(data)
}

func (w stallingWriter) Unwrap() http.ResponseWriter { return w.ResponseWriter }

// slowestUpload, in bytes a second, is the pace below which a client is dropped.
const slowestUpload = 16 << 10

// pacedReader gives a body more time for each byte that arrives, so a large
// upload may take long but a trickle may not.
type pacedReader struct {
	io.ReadCloser
	control  *http.ResponseController
	deadline time.Time
	ended    bool
}

func (r *pacedReader) Read(buffer []byte) (int, error) {
	// Past the body's end, a deadline would cancel the request's context.
	if !r.ended {
		_ = r.control.SetReadDeadline(r.deadline)
	}
	n, err := r.ReadCloser.Read(buffer)
	r.ended = err != nil
	r.deadline = r.deadline.Add(time.Duration(n) * time.Second / slowestUpload)
	return n, err
}

// limitBody bounds the size and the pace of a request's body.
func limitBody(c echo.Context, limit int64) error {
	req := c.Request()
	if req.ContentLength == 0 {
		return nil
	}
	paced := &pacedReader{
		ReadCloser: req.Body, control: http.NewResponseController(c.Response()), deadline: time.Now().Add(stallTimeout),
	}
	// The server reads what a handler leaves unread, and must not wait for that for ever.
	_ = paced.control.SetReadDeadline(paced.deadline)
	req.Body = http.MaxBytesReader(c.Response(), paced, limit)
	if req.ContentLength > limit {
		return &http.MaxBytesError{Limit: limit}
	}
	return nil
}

// clientAddress trusts nothing by default: Echo would trust every private
// range, which on a school network includes the students.
func (s *Server) clientAddress() echo.IPExtractor {
	trust := []echo.TrustOption{echo.TrustLoopback(false), echo.TrustLinkLocal(false), echo.TrustPrivateNet(false)}
	for _, proxy := range s.config.TrustedProxies {
		trust = append(trust, echo.TrustIPRange(proxy))
	}
	return echo.ExtractIPFromXFFHeader(trust...)
}

// isHTTPS reports whether a trusted proxy says that the client came over TLS.
func (s *Server) isHTTPS(req *http.Request) bool {
	peer := net.ParseIP(echo.ExtractIPDirect()(req))
	return req.Header.Get("X-Forwarded-Proto") == "https" &&
		slices.ContainsFunc(s.config.TrustedProxies, func(proxy *net.IPNet) bool { return proxy.Contains(peer) })
}
