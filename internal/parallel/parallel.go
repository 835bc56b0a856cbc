// Package parallel spreads indexed work over the processors, with results that do not depend on their number.
package parallel

import (
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls work for each index below n. After a failure it starts no further index, and it returns the
// error of the lowest index that failed.
func For(n int, work func(i int) error) error {
	var (
		next   atomic.Int64
		mu     sync.Mutex
		failed = n
		first  error
		group  sync.WaitGroup
	)
	worker := func() {
		for i := int(next.Add(1)) - 1; i < n; i = int(next.Add(1)) - 1 {
			if err := work(i); err != nil {
				next.Store(int64(n))
				mu.Lock()
				if i < failed {
					failed, first = i, err
				}
				mu.Unlock()
			}
		}
	}
	for range min(n, runtime.GOMAXPROCS(0)) - 1 {
		group.Go(worker)
	}
	worker()
	group.Wait()
	return first
}

// Each is For, for work that cannot fail.
func Each(n int, work func(i int)) {
	_ = For(n, func(i int) error { work(i); return nil })
}
