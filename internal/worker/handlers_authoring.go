package worker

var authoringHandlers = handlerTable{}
