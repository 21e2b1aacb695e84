package worker

import (
	"context"

	"github.com/gridjudge/gridjudge/internal/model"
)

// handlers do each kind of task. Each ends by finishing its task in the store.
var handlers = map[model.TaskKind]func(*Worker, context.Context, *task) error{
	model.TaskGrade:   (*Worker).grade,
	model.TaskExplain: (*Worker).explain,
	model.TaskTry:     (*Worker).try,

	model.TaskCompile:   (*Worker).compileProgram,
	model.TaskPrepare:   (*Worker).prepareTests,
	model.TaskAnswer:    (*Worker).gradeAnswer,
	model.TaskAudit:     (*Worker).auditTests,
	model.TaskTimeLimit: (*Worker).deriveTimeLimit,
	model.TaskExample:   (*Worker).gradeExample,

	model.TaskMeasure:  strengthHandler((*Worker).measure),
	model.TaskFindTest: strengthHandler((*Worker).findTest),
	model.TaskStress:   strengthHandler((*Worker).stress),
	model.TaskOverturn: strengthHandler((*Worker).overturn),
}
