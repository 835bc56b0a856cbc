package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

const (
	// minGarbage is the garbage that may always pile up between collections.
	minGarbage = 128 << 20
	// startingHeap is the heap size to which the runtime applies the percentage before its first collection.
	startingHeap = 4 << 20
	minPercent   = 15
)

// tuneCollector lets a small heap grow without collections, and a large one by only a fraction. Most of a
// large heap is file content, which costs nothing to scan, so the default of doubling it would waste memory.
func tuneCollector() {
	if os.Getenv("GOGC") == "" {
		retune(struct{}{})
	}
}

func retune(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(max(minPercent, int(100*minGarbage/max(startingHeap, live[0].Value.Uint64()))))
	runtime.AddCleanup(new([32]byte), retune, struct{}{})
}
