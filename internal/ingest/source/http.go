package source

import (
	"context"
	"crypto/tls"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"time"
)

// retryPolicy bounds how long a request may take to succeed.
type retryPolicy struct {
	attempts int
	// firstPause doubles with each attempt. A Retry-After up to longestPause replaces it.
	firstPause, longestPause time.Duration
	// silence is how long a server may send nothing, and whole how long one attempt may take.
	silence, whole time.Duration
}

var defaultRetry = retryPolicy{
	attempts: 5, firstPause: 250 * time.Millisecond, longestPause: 2 * time.Minute,
	silence: 20 * time.Second, whole: 30 * time.Minute,
}

// client makes GET requests with timeouts and retries. Its errors name the host and no more of an address,
// since a token may be anywhere in one.
type client struct {
	http     http.Client
	policy   retryPolicy
	progress func(format string, args ...any)
}

// newClient returns a client that sends the credentials in index to that scheme, host and port alone.
func newClient(index url.URL, policy retryPolicy, progress func(string, ...any)) *client {
	return &client{http: http.Client{Transport: authorizer{index}}, policy: policy, progress: progress}
}

type authorizer struct{ index url.URL }

func (a authorizer) RoundTrip(request *http.Request) (*http.Response, error) {
	request = request.Clone(request.Context())
	request.Header.Set("User-Agent", "deltadoc")
	request.Header.Del("Referer")
	if user := a.index.User; user != nil && request.URL.Scheme == a.index.Scheme && request.URL.Host == a.index.Host {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	return http.DefaultTransport.RoundTrip(request)
}

// permanent marks an error that another attempt would only repeat.
type permanent struct{ error }

func (p permanent) Unwrap() error { return p.error }

// get passes a successful response to use. It tries again after any failure, use's too, that is not permanent.
func (c *client) get(ctx context.Context, address string, header http.Header, use func(*http.Response) error) error {
	request, err := http.NewRequest(http.MethodGet, address, nil)
	if err != nil || request.URL.Scheme != "https" && request.URL.Scheme != "http" {
		return errors.New("the index gives an address that is not http or https")
	}
	request.Header = header
	host := request.URL.Host
	for attempt, pause := 1, c.policy.firstPause; ; attempt, pause = attempt+1, 2*pause {
		asked, err := c.try(ctx, request, use)
		_, final := errors.AsType[permanent](err)
		switch {
		case err == nil || ctx.Err() != nil:
			return ctx.Err()
		case final:
			return fmt.Errorf("%s: %w", host, err)
		case attempt == c.policy.attempts:
			return fmt.Errorf("%s: %w (tried %d times)", host, err, attempt)
		case asked > c.policy.longestPause:
			return fmt.Errorf("%s: %w, and asks for a wait of %v; try again then", host, err, asked.Round(time.Second))
		}
		wait := max(asked, pause)
		c.progress("%s: %v; trying again in %v", host, err, wait.Round(time.Millisecond))
		select {
		case <-time.After(wait):
		case <-ctx.Done():
			return ctx.Err()
		}
	}
}

// try makes one attempt, and returns the wait that the server asks for before the next.
func (c *client) try(ctx context.Context, request *http.Request, use func(*http.Response) error) (time.Duration, error) {
	ctx, cancel := context.WithTimeout(ctx, c.policy.whole)
	defer cancel()
	watchdog := time.AfterFunc(c.policy.silence, cancel)
	defer watchdog.Stop()
	response, err := c.http.Do(request.WithContext(ctx))
	if err != nil {
		return 0, transportError(ctx, err)
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return retryAfter(response.Header.Get("Retry-After")), statusError(response.StatusCode)
	}
	response.Body = watched{response.Body, func() { watchdog.Reset(c.policy.silence) }}
	if err := use(response); err != nil {
		return 0, transportError(ctx, err)
	}
	return 0, nil
}

// watched reports each read.
type watched struct {
	io.ReadCloser
	alive func()
}

func (w watched) Read(dst []byte) (int, error) {
	defer w.alive()
	return w.ReadCloser.Read(dst)
}

func transportError(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return errors.New("timed out")
	}
	if errors.Is(err, io.ErrUnexpectedEOF) || errors.Is(err, io.EOF) {
		return errors.New("the connection was cut")
	}
	failed, ok := errors.AsType[*url.Error](err)
	if !ok {
		return err
	}
	plain := errors.New(redact(failed.Err.Error()))
	_, untrusted := errors.AsType[*tls.CertificateVerificationError](err)
	if lookup, ok := errors.AsType[*net.DNSError](err); untrusted || ok && lookup.IsNotFound {
		return permanent{plain}
	}
	return plain
}

func statusError(status int) error {
	err := fmt.Errorf("answers %d %s", status, http.StatusText(status))
	switch {
	case status == http.StatusNotFound, status == http.StatusGone:
		return permanent{errNotFound}
	case status == http.StatusTooManyRequests, status == http.StatusRequestTimeout, status >= http.StatusInternalServerError:
		return err
	}
	return permanent{err}
}

// retryAfter reads a Retry-After header, which is a number of seconds or a date.
func retryAfter(header string) time.Duration {
	if seconds, err := strconv.ParseUint(header, 10, 32); err == nil || errors.Is(err, strconv.ErrRange) {
		return time.Duration(seconds) * time.Second
	}
	if date, err := http.ParseTime(header); err == nil {
		return time.Until(date)
	}
	return 0
}
