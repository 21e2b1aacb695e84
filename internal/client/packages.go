package client

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
)

func problemPath(slug string) string { return "/problems/" + url.PathEscape(slug) }

// Export writes a problem's package. Like Import it has no deadline, since a package may be huge.
func (c *Client) Export(ctx context.Context, slug string, zip io.Writer) error {
	response, err := c.transfer(ctx, http.MethodGet, problemPath(slug)+"/package", nil)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	_, err = io.Copy(zip, response.Body)
	return err
}

// Import creates or replaces a problem. Publish holds for a new one.
func (c *Client) Import(ctx context.Context, slug string, zip io.Reader, publish bool) (report model.ImportReport, err error) {
	response, err := c.transfer(ctx, http.MethodPut, problemPath(slug)+"/package?publish="+strconv.FormatBool(publish), zip)
	if err != nil {
		return report, err
	}
	defer response.Body.Close()
	if json.NewDecoder(io.LimitReader(response.Body, largestReply)).Decode(&report) != nil {
		return report, c.failure(response, nil)
	}
	return report, nil
}

// transfer is call for a zip in either direction. The caller closes the response's body.
func (c *Client) transfer(ctx context.Context, method, path string, zip io.Reader) (*http.Response, error) {
	req, err := http.NewRequestWithContext(ctx, method, c.server+"/api/v1"+path, zip)
	if err != nil {
		return nil, err
	}
	req.Header.Set("Content-Type", "application/zip")
	req.Header.Set("Authorization", "Bearer "+c.token)
	response, err := c.http.Do(req)
	if err != nil {
		return nil, c.unavailable(errors.Unwrap(err))
	}
	if response.StatusCode < http.StatusMultipleChoices {
		return response, nil
	}
	defer response.Body.Close()
	content, _ := io.ReadAll(io.LimitReader(response.Body, largestReply)) // a part that is no JSON is reported as such
	return nil, c.failure(response, content)
}

// AwaitExamples returns the verdicts of a problem's known solutions once none is still to run.
func (c *Client) AwaitExamples(ctx context.Context, slug string) (model.ExampleReport, error) {
	for {
		next := time.After(pollInterval)
		var report model.ExampleReport
		if err := c.call(ctx, http.MethodGet, problemPath(slug)+"/examples?wait=30", nil, &report); err != nil || report.Status == model.Done {
			return report, err
		}
		<-next
	}
}
