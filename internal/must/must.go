// Package must stops a test at an error that it does not expect.
package must

import "testing"

// OK fails the test at once unless err is nil.
func OK(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
