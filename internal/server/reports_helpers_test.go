package server_test

import (
	"encoding/csv"
	"net/http"
	"strings"
	"testing"

	"github.com/PuerkitoBio/goquery"
	"github.com/jackc/pgx/v5"

	"github.com/gridjudge/gridjudge/internal/judgetest"
	"github.com/gridjudge/gridjudge/internal/model"
	"github.com/gridjudge/gridjudge/internal/store"
)

// reportsClass is a judge with a short history of known verdicts and times.
type reportsClass struct {
	*judgetest.Judge
	mina, jun, admin *judgetest.Client
	db               *pgx.Conn
	t                *testing.T
}

func startReportsClass(t *testing.T) *reportsClass {
	t.Helper()
	j := judgetest.Start(t, judgetest.Options{})
	c := &reportsClass{Judge: j, mina: j.NewUser("민아"), jun: j.NewUser("jun"), admin: j.Admin(), t: t}
	c.db = judgetest.Must(pgx.Connect(t.Context(), j.DatabaseURL))(t)
	t.Cleanup(func() { c.db.Close(t.Context()) })
	c.exec(`UPDATE users SET display_name = '=김민아' WHERE name = '민아'`)

	c.judged(c.mina, "1938", "python", "WA", 10, "2026-03-01 14:59:59Z") // the last second of 1 March in Seoul
	c.judged(c.mina, "1938", "python", "JE", 0, "2026-03-01 15:00:00Z")
	c.judged(c.mina, "1938", "python", "AC", 90, "2026-03-02 14:59:59Z")
	c.judged(c.jun, "1938", "python", "AC", 40, "2026-03-02 15:00:00Z")
	c.judged(c.mina, "1938", "python", "AC", 70, "2026-03-03 01:00:00Z")
	c.judged(c.mina, "14442", "cpp", "TLE", 2000, "2026-03-03 02:00:00Z")
	c.judged(c.jun, "14442", "answer", "AC", 0, "2026-03-03 03:00:00Z")
	c.exec(`SELECT recount()`) // the dates were set after the verdicts
	return c
}

func (c *reportsClass) exec(sql string, args ...any) {
	c.t.Helper()
	judgetest.Must(c.db.Exec(c.t.Context(), sql, args...))(c.t)
}

func (c *reportsClass) judged(by *judgetest.Client, slug, language string, verdict model.Verdict, timeMS int64, at string) {
	c.t.Helper()
	p := judgetest.Must(c.Store.ProblemBySlug(c.t.Context(), slug))(c.t)
	id := judgetest.Must(c.Store.Submit(c.t.Context(), store.NewSubmission{
		UserID: by.User.ID, ProblemID: p.ID, Language: language,
		Outcome: &model.Outcome{Verdict: verdict, TimeMS: timeMS, MemoryKB: 100 * timeMS},
	}))(c.t)
	c.exec(`UPDATE submissions SET created_at = $2::text::timestamptz WHERE id = $1`, id, at)
}

// diagnose blames the first submission on a mistake of problem 1938, and returns that.
func (c *reportsClass) diagnose() model.Program {
	c.t.Helper()
	mistake := judgetest.Example(c.t, "1938", model.WrongAnswer)
	c.exec(`UPDATE judgements SET diagnosis = $1 WHERE submission_id = 1`, mistake.ID())
	return mistake
}

func reportsWant(t *testing.T, what, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("%s:\n got %q\nwant %q", what, got, want)
	}
}

// reportsIDs lists the submissions on a page.
func reportsIDs(page *judgetest.Response) string {
	return strings.Join(page.Want(http.StatusOK).Find("tr[data-live]").Map(func(_ int, row *goquery.Selection) string {
		return row.AttrOr("data-live", "")
	}), " ")
}

// reportsSheet returns a CSV file's rows, with a bar between cells.
func reportsSheet(t *testing.T, file *judgetest.Response) (rows []string) {
	t.Helper()
	text, marked := strings.CutPrefix(file.Want(http.StatusOK).Body, "\uFEFF")
	if !marked {
		t.Fatal("the file has no byte order mark")
	}
	for _, row := range judgetest.Must(csv.NewReader(strings.NewReader(text)).ReadAll())(t) {
		rows = append(rows, strings.Join(row, "|"))
	}
	return rows
}
