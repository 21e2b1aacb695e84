package worker

import "github.com/gridjudge/gridjudge/internal/model"

var strengthHandlers = handlerTable{
	model.TaskMeasure: strengthHandler((*Worker).measure),
}
