package sitetest

import (
	"fmt"
	"net/url"
	"sync"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// traffic records what a tab loads and what it complains of.
type traffic struct {
	mu       sync.Mutex
	bytes    int
	problems []string
}

func (tr *traffic) observe(event any) {
	tr.mu.Lock()
	defer tr.mu.Unlock()
	switch event := event.(type) {
	case *network.EventLoadingFinished:
		tr.bytes += int(event.EncodedDataLength)
	case *network.EventRequestWillBeSent:
		if u, err := url.Parse(event.Request.URL); err == nil && u.Host != "" && u.Hostname() != "127.0.0.1" {
			tr.problems = append(tr.problems, "request for "+event.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		tr.problems = append(tr.problems, (&chromedp.ExceptionError{ExceptionDetails: event.ExceptionDetails}).Error())
	case *runtime.EventConsoleAPICalled:
		if event.Type == "error" {
			problem := "console.error:"
			for _, arg := range event.Args {
				problem += fmt.Sprintf(" %s%s", arg.Value, arg.Description)
			}
			tr.problems = append(tr.problems, problem)
		}
	case *log.EventEntryAdded:
		if event.Entry.Level == "error" {
			tr.problems = append(tr.problems, event.Entry.Text+" "+event.Entry.URL)
		}
	}
}

// Errors returns the errors that pages have logged since the last call, which then do not fail the test.
func (b *Browser) Errors() []string {
	b.traffic.mu.Lock()
	defer b.traffic.mu.Unlock()
	problems := b.traffic.problems
	b.traffic.problems = nil
	return problems
}

// Transferred returns the bytes, headers included, that act makes the browser download with an empty cache. It is
// meant for pages from [Serve], and act must wait for what it wants counted.
func (b *Browser) Transferred(act func()) int {
	b.t.Helper()
	_, err := chromedp.Call(b.ctx, network.ClearBrowserCache, struct{}{})
	b.check("clearing the cache", err)
	total := func() int {
		b.traffic.mu.Lock()
		defer b.traffic.mu.Unlock()
		return b.traffic.bytes
	}
	before := total()
	act()
	return total() - before
}
