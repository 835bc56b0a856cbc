package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"strings"
	"testing"

	"deltadoc/internal/must"
	"deltadoc/internal/site/sitetest"
)

// startServer runs deltadoc serve until the test ends, and returns its address.
func startServer(t *testing.T) string {
	ctx, stop := context.WithCancel(t.Context())
	reader, writer := io.Pipe()
	status := make(chan int)
	go func() { status <- run(ctx, []string{"serve", "--port", "0"}, writer, io.Discard) }()
	t.Cleanup(func() {
		if stop(); <-status != exitDone {
			t.Error("serve did not end cleanly")
		}
	})
	line, err := bufio.NewReader(reader).ReadString('\n')
	must.OK(t, err)
	return strings.TrimSpace(strings.TrimPrefix(line, "Serving at "))
}

func TestServeAnswersOnlyLoopbackNames(t *testing.T) {
	project(t, "", "1.0.0")
	address := startServer(t)
	for _, c := range []struct {
		host, path string
		want       int
	}{{"localhost", "", 200}, {"localhost", "packages/toy", 200}, {"localhost", "../deltadoc.yaml", 404}, {"rebound.example", "", 403}} {
		request, err := http.NewRequest("GET", address+c.path, nil)
		must.OK(t, err)
		request.Host = c.host
		response, err := http.DefaultClient.Do(request)
		must.OK(t, err)
		if response.Body.Close(); response.StatusCode != c.want {
			t.Errorf("%+v: got %d", c, response.StatusCode)
		}
	}
}

func TestServeReloadsAndSurvivesAnError(t *testing.T) {
	project(t, "", "1.0.0")
	browser := sitetest.NewBrowser(t)
	browser.Open(startServer(t) + "packages/toy/index.html")
	addRelease(t, "1.7.0", 2)
	browser.Wait(`document.body.textContent.includes("1.7.0")`)
	write(t, "schemas/1.8.0.json", `{"name": "toy", "resources": {`)
	browser.Wait(`document.body.textContent.includes("1.8.0.json:1")`)
	addRelease(t, "1.8.0", 3)
	browser.Wait(`document.title.includes("Toys") && document.body.textContent.includes("1.8.0")`)
	for _, logged := range browser.Errors() {
		if !strings.Contains(logged, "status of 500") {
			t.Errorf("the browser logged %q, besides the failed build's status", logged)
		}
	}
}
