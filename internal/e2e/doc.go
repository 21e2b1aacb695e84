// Package e2e holds the tests that run the real binary. These take longer, on demand:
//
//	JUDGE_TEST_SUBMISSIONS=1000 go test -timeout 1h -v -run Faults ./internal/e2e
//	JUDGE_TEST_GRADINGS=100 go test -timeout 3h -v -run UnderLoad ./internal/e2e
//
// A release with a new schema adds a backup to testdata, which is never changed afterwards:
//
//	go test -run Fixtures ./internal/e2e -update
package e2e
