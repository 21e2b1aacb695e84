package client

import (
	"context"
	"io"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/gridjudge/gridjudge/internal/model"
)

const zipType = "application/zip"

func problemPath(slug string) string { return "/problems/" + url.PathEscape(slug) }

// Export writes a problem's package. Like Import it has no deadline, since a package may be huge.
func (c *Client) Export(ctx context.Context, slug string, zip io.Writer) error {
	response, err := c.send(ctx, http.MethodGet, problemPath(slug)+"/package", zipType, nil)
	if err != nil {
		return err
	}
	if !succeeded(response) {
		return c.decode(response, nil)
	}
	defer response.Body.Close()
	_, err = io.Copy(zip, response.Body)
	return err
}

// Import creates or replaces a problem. Publish holds for a new one.
func (c *Client) Import(ctx context.Context, slug string, zip io.Reader, publish bool) (report model.ImportReport, err error) {
	response, err := c.send(ctx, http.MethodPut, problemPath(slug)+"/package?publish="+strconv.FormatBool(publish), zipType, zip)
	if err != nil {
		return report, err
	}
	err = c.decode(response, &report)
	return report, err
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
