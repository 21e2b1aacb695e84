package server

import (
	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
	"github.com/gridjudge/gridjudge/internal/store"
)

// openProblem opens a problem without toolchains, so there is nothing to close.
func openProblem(p store.Problem) (problem.Problem, error) { return problem.Open(p.Problem, nil) }

// preparedTest is a test whose bodies are stored, or the reason why it is refused.
type preparedTest struct {
	model.Test
	Refused model.Message
}

// prepareTests validates or generates each test, finds its expected output and
// stores both bodies. It adds nothing to the problem.
func (s *Server) prepareTests(r *request, p store.Problem, given []model.PackageTest) ([]preparedTest, error) {
	opened, err := openProblem(p)
	if err != nil {
		return nil, err
	}
	tests := make([]preparedTest, len(given))
	for i, test := range given {
		c, err := problem.Prepare(r.ctx, opened, test)
		if refused := asRefusal(err); refused != nil {
			tests[i] = preparedTest{Test: model.Test{Name: test.Name}, Refused: refused.message}
			continue
		} else if err != nil {
			return nil, err
		}
		if tests[i].Test, err = s.store.PutTestBodies(r.ctx, c.Test, c.Input, c.Expected); err != nil {
			return nil, err
		}
	}
	return tests, nil
}

// prepareTest is prepareTests for one test, with its refusal as the error.
func (s *Server) prepareTest(r *request, p store.Problem, given model.PackageTest) (model.Test, error) {
	tests, err := s.prepareTests(r, p, []model.PackageTest{given})
	if err != nil {
		return model.Test{}, err
	}
	if !tests[0].Refused.IsZero() {
		return model.Test{}, tests[0].Refused
	}
	return tests[0].Test, nil
}

// textBody is a test's body that was typed or pasted.
func textBody(text string) func() ([]byte, error) {
	return func() ([]byte, error) { return []byte(text), nil }
}

// gradeAnswer holds a typed answer against a test whose bodies are stored.
func (s *Server) gradeAnswer(r *request, p store.Problem, test model.Test, answer, route string) (model.Outcome, error) {
	opened, err := openProblem(p)
	if err != nil {
		return model.Outcome{}, err
	}
	c, err := grade.Suite{Problem: opened, Bodies: s.store.Body}.Case(r.ctx, test)
	if err != nil {
		return model.Outcome{}, err
	}
	return grade.Answer(r.ctx, opened, c, answer, route)
}
