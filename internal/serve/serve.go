// Package serve previews a site on loopback. It builds again when an input changes, and open pages reload.
package serve

import (
	"context"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"

	"deltadoc/internal/site/output"
)

// Options say what to serve.
type Options struct {
	// Build writes the whole site, and passes to watch any path that it reads besides the inputs.
	Build func(ctx context.Context, sink output.Sink, watch func(path string)) error
	// Inputs returns the files, folders and globs to watch.
	Inputs func() []string
	// Cache is a folder that builds write, and that is not watched even if an input holds it.
	Cache string
	// Built is told the result of each build.
	Built func(err error)
}

// state is the result of one build.
type state struct {
	// id differs between builds, and between runs of the server.
	id   int64
	site *output.Memory
	err  error
	// replaced is closed when a later build has ended.
	replaced chan struct{}
}

type server struct {
	mu    sync.Mutex
	state *state
}

// Run serves until ctx ends. A failed build shows its error in place of each page until one succeeds.
func Run(ctx context.Context, listener net.Listener, options Options) error {
	ctx, cancel := context.WithCancel(ctx)
	var watching sync.WaitGroup
	defer watching.Wait()
	defer cancel()

	s := new(server)
	w := newWatcher(options.Inputs, options.Cache)
	s.build(ctx, options, w)
	watching.Go(func() {
		for w.awaitChange(ctx) {
			s.build(ctx, options, w)
		}
	})
	web := &http.Server{Handler: s, ReadHeaderTimeout: time.Minute}
	context.AfterFunc(ctx, func() { _ = web.Close() })
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *server) build(ctx context.Context, options Options, w *watcher) {
	next := &state{id: time.Now().UnixNano(), site: new(output.Memory), replaced: make(chan struct{})}
	next.err = options.Build(ctx, next.site, w.add)
	s.mu.Lock()
	if s.state != nil {
		close(s.state.replaced)
	}
	s.state = next
	s.mu.Unlock()
	if ctx.Err() == nil {
		options.Built(next.err)
	}
}

func (s *server) current() *state {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.state
}
