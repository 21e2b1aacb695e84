package worker

import (
	"context"

	"github.com/gridjudge/gridjudge/internal/model"
)

// handlers do each kind of task. Each ends by finishing its task in the store.
var handlers = map[model.TaskKind]func(*Worker, context.Context, *task) error{
	model.TaskGrade: (*Worker).grade,
}
