package worker

import (
	"context"
	"maps"

	"github.com/gridjudge/gridjudge/internal/model"
)

// handlerTable says what does each kind of task. Each handler ends by finishing its task in the store.
type handlerTable map[model.TaskKind]func(*Worker, context.Context, *task) error

var handlers = func() handlerTable {
	all := handlerTable{
		model.TaskGrade:   (*Worker).grade,
		model.TaskExplain: (*Worker).explain,
		model.TaskTry:     (*Worker).try,
	}
	maps.Copy(all, strengthHandlers)
	maps.Copy(all, authoringHandlers)
	return all
}()
