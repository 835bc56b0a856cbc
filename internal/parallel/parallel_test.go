package parallel

import (
	"bytes"
	"fmt"
	"runtime"
	"strings"
	"testing"
)

func TestWriteKeepsOrderAndStopsAtTheFirstFailure(t *testing.T) {
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(8))
	for range 200 {
		var out strings.Builder
		err := Write(&out, 50, func(i int, part *bytes.Buffer) error {
			runtime.Gosched()
			if fmt.Fprint(part, i); i >= 10 {
				return fmt.Errorf("part %d", i)
			}
			return nil
		})
		if out.String() != "0123456789" || fmt.Sprint(err) != "part 10" {
			t.Fatalf("wrote %q, then %v", out.String(), err)
		}
	}
}
