package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// minGarbage is the garbage that may always pile up between collections.
	minGarbage = 96 << 20
	// startingHeap is the heap size to which the runtime applies the percentage before its first collection.
	startingHeap = 4 << 20
	minPercent   = 12
	// tuneInterval is too short for a heap to grow by much.
	tuneInterval = 20 * time.Millisecond
)

// tuneCollector lets a small heap grow without collections, and a large one by only a fraction. Much of a
// large heap is file content, which costs nothing to scan, so the default of doubling it would waste memory.
func tuneCollector() {
	if os.Getenv("GOGC") != "" {
		return
	}
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for current := 0; ; time.Sleep(tuneInterval) {
		metrics.Read(live)
		if percent := max(minPercent, int(100*minGarbage/max(startingHeap, live[0].Value.Uint64()))); percent != current {
			current = percent
			debug.SetGCPercent(percent)
		}
	}
}
