package sitetest

import (
	"context"
	"fmt"
	"os"
	"os/exec"
	"strconv"
	"testing"
	"time"

	"github.com/chromedp/cdproto/emulation"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"deltadoc/internal/corpus"
)

// patience is how long one step may take on a busy machine.
const patience = time.Minute

// The widths of a window, in CSS pixels.
const (
	Desktop = 1280
	Phone   = 390
)

// A Browser is a tab in a Chromium of its own. Each method fails the test if it cannot do its job, and the test also
// fails if a page logs an error or asks another host for anything.
type Browser struct {
	t       testing.TB
	ctx     context.Context
	traffic traffic
}

// NewBrowser starts Chromium, from PATH or DELTADOC_CHROMIUM, until the test ends. Without it, the test is skipped.
func NewBrowser(t testing.TB) *Browser {
	t.Helper()
	options := append(chromedp.DefaultExecAllocatorOptions[:],
		chromedp.ExecPath(findChromium(t)), chromedp.DisableGPU, chromedp.StartTimeout(patience),
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"))
	if os.Geteuid() == 0 {
		options = append(options, chromedp.NoSandbox)
	}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b := &Browser{t: t, ctx: ctx}
	t.Cleanup(func() {
		for _, problem := range b.Errors() {
			t.Errorf("in the browser: %s", problem)
		}
		closeTab()
		stop()
	})
	b.check("starting Chromium", chromedp.Listen(ctx, b.traffic.observe))
	b.Resize(Desktop)
	return b
}

func findChromium(t testing.TB) string {
	for _, name := range []string{os.Getenv("DELTADOC_CHROMIUM"), "chromium", "chromium-browser", "google-chrome"} {
		if path, err := exec.LookPath(name); err == nil {
			return path
		}
	}
	corpus.Skip(t, "browser test skipped: Chromium is not on PATH")
	return ""
}

func (b *Browser) check(doing string, err error) {
	b.t.Helper()
	if err != nil {
		b.t.Fatalf("%s: %v", doing, err)
	}
}

func run[T any](b *Browser, doing string, action chromedp.Action[T]) T {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	result, err := chromedp.Run(ctx, action)
	b.check(doing, err)
	return result
}

// Open loads a page.
func (b *Browser) Open(url string) {
	b.t.Helper()
	run(b, "opening "+url, chromedp.Navigate(url))
}

// Click waits for the first element that matches a CSS selector, and clicks it with the mouse.
func (b *Browser) Click(selector string) {
	b.t.Helper()
	b.WaitFor(selector)
	run(b, "clicking "+selector, chromedp.Click(chromedp.CSS(selector)))
}

// Follow clicks a link and waits until the page that it leads to has loaded.
func (b *Browser) Follow(selector string) {
	b.t.Helper()
	b.Leave(func() { b.Click(selector) })
}

// Leave calls act, and waits until another page has loaded.
func (b *Browser) Leave(act func()) {
	b.t.Helper()
	Eval[bool](b, "window.leftBehind = true")
	act()
	b.Wait(`!window.leftBehind && document.readyState === "complete"`)
}

// Press types keys into whatever has the focus. Package chromedp/kb names the special ones.
func (b *Browser) Press(keys string) {
	b.t.Helper()
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		// As from a keyboard, the text comes with the key, so that a page that takes the key also stops the text.
		down.Text = events[1].Text
		for _, event := range []*input.DispatchKeyEventParams{down, up} {
			_, err := chromedp.Call(b.ctx, input.DispatchKeyEvent, *event)
			b.check("pressing "+strconv.QuoteRune(key), err)
		}
	}
}

// Eval returns the value of a JavaScript expression, or of the promise that it gives.
func Eval[T any](b *Browser, expression string) T {
	b.t.Helper()
	return run(b, fmt.Sprintf("evaluating %.200s", expression), chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
}

// Wait waits until a JavaScript expression is truthy, be it on a later page.
func (b *Browser) Wait(expression string) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience/2)
	defer cancel()
	var last error
	for ctx.Err() == nil {
		holds, err := chromedp.Run(ctx, chromedp.Evaluate[bool]("Boolean("+expression+")"))
		if holds {
			return
		}
		if ctx.Err() == nil {
			last = err
		}
		time.Sleep(10 * time.Millisecond)
	}
	b.t.Errorf("this never held: %s (error: %v)", expression, last)
	b.t.Fatalf("the page is %s", b.URL())
}

// WaitFor waits until an element matches a CSS selector.
func (b *Browser) WaitFor(selector string) {
	b.t.Helper()
	b.Wait(fmt.Sprintf("document.querySelector(%q)", selector))
}

// Text waits for the first element that matches a CSS selector, and returns the text that a reader sees in it.
func (b *Browser) Text(selector string) string {
	b.t.Helper()
	b.WaitFor(selector)
	return Eval[string](b, fmt.Sprintf("document.querySelector(%q).innerText", selector))
}

// Texts returns the text of each visible element that matches a CSS selector now.
func (b *Browser) Texts(selector string) []string {
	b.t.Helper()
	return Eval[[]string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].filter(e => e.checkVisibility()).map(e => e.innerText)", selector))
}

// URL returns the address of the page.
func (b *Browser) URL() string {
	b.t.Helper()
	return Eval[string](b, "location.href")
}

// Resize sets the width of the window.
func (b *Browser) Resize(width int64) {
	b.t.Helper()
	run(b, "resizing", chromedp.EmulateViewport(width, 850))
}

// SetDark sets the colour scheme that the system prefers.
func (b *Browser) SetDark(dark bool) {
	b.t.Helper()
	scheme := &emulation.MediaFeature{Name: "prefers-color-scheme", Value: "light"}
	if dark {
		scheme.Value = "dark"
	}
	_, err := chromedp.Call(b.ctx, emulation.SetEmulatedMedia, emulation.SetEmulatedMediaParams{Features: []*emulation.MediaFeature{scheme}})
	b.check("setting the colour scheme", err)
}

// DisableScripts keeps the pages that are opened from now on from running their JavaScript.
func (b *Browser) DisableScripts() {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, emulation.SetScriptExecutionDisabled, emulation.SetScriptExecutionDisabledParams{Value: true})
	b.check("disabling scripts", err)
}

// Screenshot saves what the window shows as a PNG file.
func (b *Browser) Screenshot(path string) {
	b.t.Helper()
	b.check("saving a screenshot", os.WriteFile(path, run(b, "taking a screenshot", chromedp.CaptureScreenshot()), 0o666))
}
