package worker

var strengthHandlers = handlerTable{}
