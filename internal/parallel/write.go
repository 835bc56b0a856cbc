package parallel

import (
	"bytes"
	"io"
	"sync"
)

// Write renders n parts side by side and writes them to w in order. It holds one part per processor.
func Write(w io.Writer, n int, render func(i int, out *bytes.Buffer) error) error {
	buffers := sync.Pool{New: func() any { return new(bytes.Buffer) }}
	// turns[i] says whether all parts before i were written.
	turns := make([]chan bool, n+1)
	for i := range turns {
		turns[i] = make(chan bool, 1)
	}
	turns[0] <- true
	return For(n, func(i int) error {
		out := buffers.Get().(*bytes.Buffer)
		defer buffers.Put(out)
		out.Reset()
		err := render(i, out)
		whole := <-turns[i]
		if whole && err == nil {
			_, err = w.Write(out.Bytes())
		}
		turns[i+1] <- whole && err == nil
		return err
	})
}
