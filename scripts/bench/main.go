//go:build linux

// Command bench times whole deltadoc commands beside their peers, and prints a Markdown table.
//
// Run it with "make bench", on Linux. Arguments pick the rows whose name holds one of them. It exits
// with 1 if a target is missed or a row cannot run. docs/performance.md describes the method.
package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
)

func main() {
	if err := run(os.Args[1:]); err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

func run(filters []string) error {
	b, err := newBench()
	if err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	fmt.Println("| Work | deltadoc | Peer | Peer's figures | Ratio | Target |\n|---|---|---|---|---|---|")
	var failures []error
	for _, r := range rows {
		if len(filters) > 0 && !slices.ContainsFunc(filters, func(f string) bool { return strings.Contains(r.name, f) }) {
			continue
		}
		if err := b.row(r); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	return errors.Join(failures...)
}

// bench holds the folders that scripts know as $TOOLS, which lasts between runs, and $WORK, which is in memory.
type bench struct{ program, tools, scratch string }

func newBench() (*bench, error) {
	program, err := filepath.Abs("bin/deltadoc")
	if err != nil {
		return nil, err
	}
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil, err
	}
	b := &bench{program: program, tools: filepath.Join(cache, "deltadoc-bench")}
	if err := os.MkdirAll(b.tools, 0o755); err != nil {
		return nil, err
	}
	b.scratch, err = os.MkdirTemp("/dev/shm", "deltadoc-bench")
	return b, err
}

func (b *bench) row(r row) error {
	if err := b.prepare(r); err != nil {
		return err
	}
	ours, theirs, err := b.race(r)
	if err != nil {
		return err
	}
	ratio := theirs.seconds / ours.seconds
	peer := fmt.Sprintf("%s | %s | %.1f×", r.peerName, theirs, ratio)
	if r.peer == "" {
		peer = "| | "
	}
	fmt.Printf("| %s | %s | %s | %s |\n", r.name, ours, peer, r.target)
	if !r.target.met(ours, theirs) {
		return fmt.Errorf("missed the target: %s", r.target)
	}
	return nil
}
