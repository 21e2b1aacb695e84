package server

import (
	"cmp"
	"context"
	"errors"
	"io"
	"net/http"
	"os"
	"path"
	"strings"
	"time"

	"github.com/gridjudge/gridjudge/internal/archive"
	"github.com/gridjudge/gridjudge/internal/intake"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// timeLimitPatience is how long the API holds its reply for a time limit to be derived.
const timeLimitPatience = 45 * time.Second

func (s *Server) exportPackage(r *request) error {
	p, err := s.pathProblem(r)
	if err != nil {
		return err
	}
	pkg, err := s.packageOf(r.ctx, p)
	if err != nil {
		return err
	}
	r.attach(p.Slug+".zip", "application/zip")
	return archive.WritePackage(r.Response(), pkg)
}

func (s *Server) packageOf(ctx context.Context, p store.Problem) (model.Package, error) {
	pkg := model.Package{Problem: p.Problem, Images: map[string][]byte{}}
	set, err := s.store.TestSet(ctx, p.ID)
	if err != nil {
		return pkg, err
	}
	for _, test := range set.Tests {
		pkg.Tests = append(pkg.Tests, intake.Unstash(ctx, s.store, model.StashedTest{Test: test}))
	}
	images, err := s.store.Images(ctx, p.ID)
	if err != nil {
		return pkg, err
	}
	for _, image := range images {
		if pkg.Images[image.Name], err = s.store.Body(ctx, image.Hash); err != nil {
			return pkg, err
		}
	}
	return pkg, nil
}

func (s *Server) importPackageForm(r *request) error {
	form := importForm{Slug: r.typedLine("slug"), Replace: r.FormValue("replace") != "", Publish: r.FormValue("publish") != ""}
	report, err := s.importUploadedPackage(r, form)
	if err != nil {
		return orShowForm(err, func(status int, message model.Message) error {
			form.Error = message
			return s.renderAdminProblems(r, status, adminProblemsPage{Import: form})
		})
	}
	return r.redirectWith(programsPath(report.Slug), model.Msg("The package is imported. Tests: {1}.", report.Tests))
}

func (s *Server) importUploadedPackage(r *request, form importForm) (model.ImportReport, error) {
	header, err := r.FormFile("package")
	if err != nil {
		return model.ImportReport{}, model.Msg("Choose a package to import.")
	}
	file, err := header.Open()
	if err != nil {
		return model.ImportReport{}, err
	}
	defer file.Close()
	pkg, err := archive.ReadPackageZip(file, header.Size)
	if err != nil {
		return model.ImportReport{}, err
	}
	form.Slug = cmp.Or(form.Slug, pkg.Problem.Slug, strings.TrimSuffix(header.Filename, path.Ext(header.Filename)))
	return s.importPackage(r, pkg, form)
}

func (s *Server) apiImportPackage(r *request) error {
	form := importForm{Slug: r.param("slug"), Replace: true, Publish: r.QueryParam("publish") != "false"}
	if err := checkSlug(form.Slug); err != nil {
		return err
	}
	file, size, err := r.spoolPackage()
	if err != nil {
		return err
	}
	defer file.Close()
	pkg, err := archive.ReadPackageZip(file, size)
	if err != nil {
		return err
	}
	report, err := s.importPackage(r, pkg, form)
	if err != nil {
		return err
	}
	// A script submits at once, and should meet the real time limit if it is soon to be had.
	if report.Provisional {
		examples, err := s.awaitExamples(r, timeLimitPatience, func(e exampleList) bool { return !e.Deriving })
		if err != nil {
			return err
		}
		report.TimeLimitMS, report.Provisional = examples.Problem.Limits.TimeMS, examples.Problem.IsProvisional()
	}
	if report.Created {
		return r.JSON(http.StatusCreated, report)
	}
	return r.JSON(http.StatusOK, report)
}

// spoolPackage copies the body to a file that has no name, since a zip is read from its end.
func (r *request) spoolPackage() (*os.File, int64, error) {
	file, err := os.CreateTemp("", "gridjudge-package-")
	if err != nil {
		return nil, 0, err
	}
	var size int64
	if err = os.Remove(file.Name()); err == nil {
		size, err = io.Copy(file, r.Request().Body)
	}
	if err == nil {
		return file, size, nil
	}
	file.Close()
	if errors.As(err, new(*os.PathError)) {
		return nil, 0, err
	}
	return nil, 0, unreadableBody(err)
}
