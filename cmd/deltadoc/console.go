package main

import (
	"fmt"
	"io"
	"os"
	"strings"
	"sync"
	"time"

	"golang.org/x/term"

	"deltadoc/internal/build"
	"deltadoc/internal/build/cache"
	"deltadoc/internal/text"
)

// progressDelay keeps a quick run from flickering.
const progressDelay = 200 * time.Millisecond

// console writes results to stdout, and progress and warnings to stderr.
type console struct {
	stdout, stderr io.Writer

	mu     sync.Mutex
	status string
	timer  *time.Timer
	shown  bool
}

func newConsole(stdout, stderr io.Writer) *console { return &console{stdout: stdout, stderr: stderr} }

// columns returns the width of a terminal that takes escape codes, and 0 for any other writer.
func columns(w io.Writer) int {
	file, ok := w.(*os.File)
	if !ok || os.Getenv("TERM") == "dumb" || !term.IsTerminal(int(file.Fd())) {
		return 0
	}
	if width, _, err := term.GetSize(int(file.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func colorful(w io.Writer) bool { return os.Getenv("NO_COLOR") == "" && columns(w) > 0 }

func (c *console) env(offline bool) build.Env {
	return build.Env{CacheDir: cache.Dir(), Offline: offline, Progress: c.progress, Warn: c.warn}
}

// progress shows status on a terminal, in place of the last one.
func (c *console) progress(status string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.status = status
	if c.timer == nil && columns(c.stderr) > 0 {
		c.timer = time.AfterFunc(progressDelay, c.showProgress)
	}
}

func (c *console) showProgress() {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.timer = nil; c.status != "" {
		line := []rune(text.Visible(c.status) + "…")
		fmt.Fprintf(c.stderr, "\r\x1b[K%s", string(line[:min(len(line), max(0, columns(c.stderr)-1))]))
		c.shown = true
	}
}

// stopProgress clears the status line.
func (c *console) stopProgress() { c.note("") }

// note prints lines on stderr, in place of the status line.
func (c *console) note(message string) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if c.shown {
		fmt.Fprint(c.stderr, "\r\x1b[K")
	}
	c.status, c.shown = "", false
	for line := range strings.Lines(message) {
		fmt.Fprintln(c.stderr, text.Visible(strings.TrimSuffix(line, "\n")))
	}
}

func (c *console) warn(message string) { c.note("deltadoc: warning: " + text.Visible(message)) }

// fail indents the later lines of an error, so that text from an input never starts a line.
func (c *console) fail(err error) {
	c.note("deltadoc: " + strings.ReplaceAll(strings.TrimSpace(err.Error()), "\n", "\n  | "))
}
