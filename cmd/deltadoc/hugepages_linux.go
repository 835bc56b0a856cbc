package main

import (
	"runtime"

	"golang.org/x/sys/unix"
)

// adviseHugePages asks for huge pages for the heap's next size bytes. Many distributions give them only
// on request, and faulting in small ones is a tenth of a run's time. The runtime has no such setting, so
// this marks a block that it never touches and frees it for reuse. Failing only costs speed.
func adviseHugePages(size int) {
	for _, resource := range []int{unix.RLIMIT_AS, unix.RLIMIT_DATA} {
		var limit unix.Rlimit
		if unix.Getrlimit(resource, &limit) != nil || limit.Cur != unix.RLIM_INFINITY {
			return
		}
	}
	_ = unix.Madvise(make([]byte, size), unix.MADV_HUGEPAGE)
	runtime.GC()
}
