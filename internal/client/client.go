// Package client calls a judge's API on behalf of a command.
package client

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/url"
	"strings"
	"time"

	"golang.org/x/net/http/httpguts"

	"github.com/gridjudge/gridjudge/internal/model"
)

const (
	// callTimeout is longer than any wait that a call asks the server for.
	callTimeout  = time.Minute
	largestReply = 64 << 20
)

// errUnavailable marks a failure that may pass, such as a restart of the server.
var errUnavailable = errors.New("the judge does not answer")

// Client is one user of one judge. Where the judge refuses a call, the error is a model.Message.
type Client struct {
	server, token string
	http          *http.Client
}

// New takes the judge's address, where "http://" may be left out, and a token, which may be empty.
func New(server, token string) (*Client, error) {
	address := strings.TrimSpace(server)
	if !strings.Contains(address, "://") {
		address = "http://" + address
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Host == "" || parsed.Scheme != "http" && parsed.Scheme != "https" {
		return nil, refusal("%q is not a server's address, such as http://judge.example:8080", server)
	}
	if token = strings.TrimSpace(token); !httpguts.ValidHeaderFieldValue(token) {
		return nil, refusal("the token holds a control character; copy it again")
	}
	// A redirect would turn a POST into a GET.
	stay := func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return &Client{server: parsed.Scheme + "://" + parsed.Host, token: token, http: &http.Client{CheckRedirect: stay}}, nil
}

// CreateToken trades a name and a password for a new token.
func (c *Client) CreateToken(ctx context.Context, name, password, label string) (string, error) {
	var reply struct {
		Token string `json:"token"`
	}
	err := c.call(ctx, http.MethodPost, "/tokens", map[string]string{"name": name, "password": password, "label": label}, &reply)
	return reply.Token, err
}

// call sends body, unless it is nil, as JSON to a path under /api/v1, and decodes the reply.
func (c *Client) call(ctx context.Context, method, path string, body, reply any) (err error) {
	var encoded []byte
	if body != nil {
		if encoded, err = json.Marshal(body); err != nil {
			return err
		}
	}
	ctx, cancel := context.WithTimeout(ctx, callTimeout)
	defer cancel()
	response, err := c.send(ctx, method, path, "application/json", bytes.NewReader(encoded))
	if err != nil {
		return err
	}
	return c.decode(response, reply)
}

// send returns a response whose body the caller closes.
func (c *Client) send(ctx context.Context, method, path, contentType string, body io.Reader) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.server+"/api/v1"+path, body)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", contentType)
	if c.token != "" {
		req.Header.Set("Authorization", "Bearer "+c.token)
	}
	response, err := c.http.Do(req)
	if err != nil {
		return nil, c.unavailable(errors.Unwrap(err))
	}
	return response, nil
}

// decode fills reply from a success, or else returns what went wrong. It closes the body.
func (c *Client) decode(response *http.Response, reply any) error {
	defer response.Body.Close()
	content, err := io.ReadAll(io.LimitReader(response.Body, largestReply))
	if err != nil {
		return c.unavailable(err)
	}
	if !succeeded(response) || json.Unmarshal(content, reply) != nil {
		return c.failure(response, content)
	}
	return nil
}

func succeeded(response *http.Response) bool { return response.StatusCode < http.StatusMultipleChoices }

func (c *Client) failure(response *http.Response, content []byte) error {
	var reply struct {
		Error string `json:"error"`
	}
	if json.Unmarshal(content, &reply) != nil || reply.Error == "" {
		reply.Error = "the reply, " + response.Status + ", is not a judge's"
	}
	switch moved := response.Header.Get("Location"); {
	case response.StatusCode >= http.StatusInternalServerError:
		return c.unavailable(errors.New(reply.Error))
	case moved != "":
		return refusal("%s redirects to %s; give the judge's own address", c.server, moved)
	case response.StatusCode == http.StatusUnauthorized && c.token != "":
		return refusal("the token is wrong or revoked, or its account is disabled; make another at %s/account", c.server)
	default:
		return refusal("%s: %s", c.server, reply.Error)
	}
}

func (c *Client) unavailable(cause error) error {
	return fmt.Errorf("%w at %s: %w", errUnavailable, c.server, cause)
}

func refusal(format string, args ...any) error { return model.Literal(fmt.Sprintf(format, args...)) }
