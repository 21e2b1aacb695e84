package server

import (
	"net/http"
	"runtime"
	"slices"
	"strings"
	"time"

	"github.com/gridjudge/gridjudge/internal/grade"
	"github.com/gridjudge/gridjudge/internal/intake"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/problem"
	"github.com/gridjudge/gridjudge/internal/store"
)

const (
	// programPatience is how long a request waits for a worker to compile and run a
	// problem's programs, and testPatience how much longer for each test.
	programPatience = 3 * time.Minute
	testPatience    = 5 * time.Second
	// mostLiveTests is the largest batch that is prepared ahead of submissions' explanations.
	mostLiveTests = 20
)

// openProblem opens a problem without toolchains, so there is nothing to close.
func openProblem(p store.Problem) (problem.Problem, error) { return problem.Open(p.Problem, nil) }

type preparedTest = model.PreparedTest

// prepareTests validates or generates each test, finds its expected output and
// stores both bodies. It adds nothing to the problem, which need not be stored.
func (s *Server) prepareTests(r *request, p store.Problem, given []model.PackageTest) (tests []preparedTest, err error) {
	opened, err := openProblem(p)
	if err != nil {
		return nil, err
	}
	if programs := intake.Programs(p.Problem, given); len(programs) > 0 {
		tests, err = s.prepareOnWorker(r, p, programs, given)
	} else {
		tests, err = intake.Prepare(r.ctx, s.store, opened, given, runtime.GOMAXPROCS(0))
	}
	for i := range tests {
		if r.user.Admin {
			tests[i].Refused = tests[i].ForAdmins
		}
		tests[i].ForAdmins = model.Message{}
	}
	return tests, err
}

func (s *Server) prepareOnWorker(r *request, p store.Problem, programs []model.Program, given []model.PackageTest) ([]preparedTest, error) {
	task, err := s.taskRunning(r, model.TaskPrepare, p, programs)
	if err != nil {
		return nil, err
	}
	if len(given) > mostLiveTests {
		task.Priority = model.PriorityExplain
	}
	var args model.PrepareArgs
	if p.ID == 0 {
		args.Definition = model.Problem{Reference: p.Reference, Comparison: p.Comparison, Programs: programs}
	}
	tests := make([]preparedTest, len(given))
	var places []int // of the tests that could be read
	for i, test := range given {
		stashed, err := intake.Stash(r.ctx, s.store, test)
		if err == nil {
			args.Tests, places = append(args.Tests, stashed), append(places, i)
		} else if tests[i], err = intake.Refuse(test.Name, err); err != nil {
			return nil, err
		}
	}
	var prepared []preparedTest
	if err := s.runTask(r, task, args, &prepared, programPatience+time.Duration(len(given))*testPatience); err != nil {
		return nil, err
	}
	for i, test := range prepared {
		tests[places[i]] = test
	}
	return tests, nil
}

// taskRunning returns a task for a worker that can run all the programs, or refuses if there is none.
func (s *Server) taskRunning(r *request, kind model.TaskKind, p store.Problem, programs []model.Program) (store.Task, error) {
	task := store.Task{Kind: kind, ProblemID: p.ID, UserID: r.user.ID, Language: programs[0].Language, Priority: model.PriorityLive}
	workers, err := s.store.Workers(r.ctx)
	if err != nil {
		return task, err
	}
	var names []string
	for _, program := range programs {
		workers = slices.DeleteFunc(workers, func(w store.Worker) bool { return !slices.Contains(w.Languages, program.Language) })
		if name := languageName(program.Language).Error(); !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	if len(workers) > 0 {
		return task, nil
	}
	for _, program := range programs {
		if err := s.needWorker(r, program.Language); err != nil {
			return task, err
		}
	}
	return task, refuse(http.StatusServiceUnavailable,
		model.Msg("This problem’s programs need one worker that has all of {1}, and there is none at the moment.", strings.Join(names, ", ")))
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
	if checkers := p.ProgramsFor(model.RoleChecker); len(checkers) > 0 {
		return s.gradeAnswerOnWorker(r, p, checkers, model.AnswerArgs{Test: test, Answer: []byte(answer), Route: route})
	}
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

func (s *Server) gradeAnswerOnWorker(r *request, p store.Problem, checkers []model.Program, args model.AnswerArgs) (model.Outcome, error) {
	task, err := s.taskRunning(r, model.TaskAnswer, p, checkers)
	if err != nil {
		return model.Outcome{}, err
	}
	var result model.AnswerResult
	if err := s.runTask(r, task, args, &result, programPatience); err != nil {
		return model.Outcome{}, err
	}
	if !result.Refused.IsZero() {
		return model.Outcome{}, result.Refused
	}
	return result.Outcome, nil
}

// compileProgram has a worker find out whether one of a problem's programs compiles.
func (s *Server) compileProgram(r *request, program model.Program) (compilation model.Compilation, err error) {
	task := store.Task{Kind: model.TaskCompile, UserID: r.user.ID, Language: program.Language, Priority: model.PriorityLive}
	err = s.runTask(r, task, program, &compilation, programPatience)
	return compilation, err
}
