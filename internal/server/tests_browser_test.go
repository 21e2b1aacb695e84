package server_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/gridjudge/gridjudge/internal/browsertest"
	"github.com/gridjudge/gridjudge/internal/judgetest"
)

// testsClickCell clicks the middle of a cell, counting from 0.
func testsClickCell(page *browsertest.Page, row, column int) {
	page.Eval(fmt.Sprintf(`(() => {
		const ground = document.querySelector("#preview .drawing-ground");
		ground.scrollIntoView({block: "center"});
		const box = ground.getBoundingClientRect();
		const clientX = box.left + (%d + 0.5) * box.width / ground.dataset.columns;
		const clientY = box.top + (%d + 0.5) * box.height / ground.dataset.rows;
		document.elementFromPoint(clientX, clientY).dispatchEvent(new MouseEvent("click", {bubbles: true, clientX, clientY}));
	})()`, column, row), nil)
}

func TestTheGridEditorFollowsTypingAndClicks(t *testing.T) {
	t.Parallel()
	page := judgetest.Start(t, judgetest.Options{}).Browser("admin", browsertest.Options{})
	page.Open(testsPages + "/new")
	page.Fill("[name=input]", "1 17 1\n0 1 000000000000000")
	page.WaitForText("#answer", "17")
	testsClickCell(page, 0, 3)
	page.WaitForText("#answer", "-1")
	testsClickCell(page, 0, 0)
	page.WaitForText("#preview", "must be 0")
	testsClickCell(page, 0, 0)
	page.WaitForText("#answer", "-1")
	testsEqual(t, "1 17 1\n01010000000000000\n", page.Value("[name=input]"))

	page.Open("/admin/problems/1938/tests/new")
	page.Fill("[name=input]", "4\nBBB0\n0000\n0000\nEEE0\n")
	page.WaitForText("#preview", "4×4")
	page.Check("[name=tool][value=B]", true)
	testsClickCell(page, 1, 2)
	testsEqual(t, "4\n0000\n0BBB\n0000\nEEE0\n", page.Value("[name=input]"))
	testsClickCell(page, 1, 2)
	testsClickCell(page, 3, 1) // the target lies there
	testsEqual(t, "4\n00B0\n00B0\n00B0\nEEE0\n", page.Value("[name=input]"))
	page.ClickText("Save")
	page.WaitForText("main", "Test test is saved.")

	page.Check("#tests [data-choose-all]", true)
	page.ClickText("Make public")
	testsEqual(t, page.Count("#tests tbody tr"), page.Count("#tests .tag"))
}

func TestTestsAreManagedWithoutJavaScript(t *testing.T) {
	t.Parallel()
	judge := judgetest.Start(t, judgetest.Options{})
	admin, page := judge.Admin(), judge.Browser("admin", browsertest.Options{NoJavaScript: true, Phone: true})
	file := func(name, content string) string {
		path := filepath.Join(t.TempDir(), name)
		judgetest.Check(t, os.WriteFile(path, []byte(content), 0o600))
		return path
	}
	names := testsNames(admin)
	page.Open(testsPages)
	page.Click(`[aria-label="Move ` + names[0] + ` down"]`)
	testsEqual(t, []string{names[1], names[0]}, testsNames(admin)[:2])

	page.ClickText("Add a test")
	page.Fill("[name=name]", "mine")
	page.Upload("[name=input_file]", file("grid.txt", testsGrid))
	page.ClickText("Draw and solve")
	page.WaitForText("#answer", "8")
	testsEqual(t, len(names), len(testsNames(admin)))
	page.ClickText("Save")
	page.ClickText("mine")
	page.ClickText("Delete")
	page.ClickText("Delete anyway")
	page.Click("#deleted summary")
	page.Check(`#deleted [aria-label="mine"]`, true)
	page.ClickText("Restore")
	page.WaitForText("#tests", "mine")

	page.Upload("#import [type=file]", file("7.in", "1 9 2\n010000010\n"), file("7.out", "9"), file("8.in", testsGrid))
	page.ClickText("Preview the import")
	page.WaitForText("table", "same input as mine")
	page.ClickText("Add the new tests")
	page.WaitForText("main", "Tests added: 1. Duplicates skipped: 1.")

	page.Select("[name=family]", "tight")
	page.ClickText("Generate and add")
	page.WaitForText("#tests", "tight-10-1")
}
