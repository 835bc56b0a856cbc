package main

import (
	"os"
	"runtime/debug"
	"runtime/metrics"
	"time"
)

const (
	// minGarbage is the garbage that may always pile up between collections.
	minGarbage = 64 << 20
	// budget is the memory that a run stays within, unless its live heap is past maxLive. With the
	// program itself, that is under 1 GB.
	budget, maxLive = 915 << 20, 820 << 20
	// startingHeap is the heap size to which the runtime applies the percentage before its first collection.
	startingHeap = 4 << 20
	// tuneInterval is too short for a heap to grow by much.
	tuneInterval = 20 * time.Millisecond
)

// tuneCollector replaces the default of doubling the heap between collections, which collects too often
// while releases are being read, when little is garbage, and wastes memory afterwards.
func tuneCollector() {
	if os.Getenv("GOGC")+os.Getenv("GOMEMLIMIT") != "" {
		return
	}
	sample := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for last := int64(0); ; time.Sleep(tuneInterval) {
		metrics.Read(sample)
		if live := max(startingHeap, int64(sample[0].Value.Uint64())); live != last {
			last = live
			debug.SetGCPercent(int(100 * (minGarbage + 2*live) / live))
			if live <= maxLive {
				debug.SetMemoryLimit(budget)
			} else {
				debug.SetMemoryLimit(live + live/2)
			}
		}
	}
}
