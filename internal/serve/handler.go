package serve

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"net"
	"net/http"
	"path"
	"strconv"
	"strings"
	"time"
)

// No name in a site starts with a dot, so these cannot hide one of its files.
const (
	reloadPath = ".reload.js"
	waitPath   = ".wait.js"
)

//go:embed reload.js
var reloadScript []byte

// maxWait ends a wait before a browser would give up on it.
const maxWait = 25 * time.Second

func (s *server) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	if !loopbackName(r.Host) {
		http.Error(w, "deltadoc serves only localhost", http.StatusForbidden)
		return
	}
	w.Header().Set("Cache-Control", "no-store")
	name, built := strings.TrimPrefix(r.URL.Path, "/"), s.current()
	if name == "" || strings.HasSuffix(name, "/") {
		name += "index.html"
	}
	data := built.site.File(name)
	switch {
	case name == reloadPath:
		data = reloadScript
	case name == waitPath:
		data = built.await(r)
	case built.err != nil:
		built.writeMessage(w, http.StatusInternalServerError, "The build failed", built.err.Error())
		return
	case data == nil && built.site.File(name+"/index.html") != nil:
		http.Redirect(w, r, "/"+name+"/", http.StatusFound)
		return
	case data == nil:
		built.writeMessage(w, http.StatusNotFound, "Not found", name)
		return
	case path.Ext(name) == ".html":
		data = built.withReload(data)
	}
	http.ServeContent(w, r, name, time.Time{}, bytes.NewReader(data))
}

// loopbackName keeps out a web page that has pointed its own host name at this machine.
func loopbackName(address string) bool {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		host = address
	}
	return host == "localhost" || net.ParseIP(host).IsLoopback()
}

// await holds a request until the page's build is outdated, and returns a script that reloads it.
func (s *state) await(r *http.Request) []byte {
	if r.URL.Query().Get("build") == strconv.FormatInt(s.id, 10) {
		select {
		case <-s.replaced:
		case <-r.Context().Done():
			return nil
		case <-time.After(maxWait):
			return nil
		}
	}
	return []byte("location.reload();\n")
}

func (s *state) withReload(page []byte) []byte {
	return fmt.Appendf(bytes.Clone(page), `<script src="/%s" data-wait="/%s?build=%d"></script>`, reloadPath, waitPath, s.id)
}

func (s *state) writeMessage(w http.ResponseWriter, status int, title, detail string) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.WriteHeader(status)
	const page = `<!doctype html><html lang="en"><title>%s</title><link rel="icon" href="data:,"><h1>%[1]s</h1><pre>%s</pre>`
	_, _ = w.Write(s.withReload(fmt.Appendf(nil, page, title, html.EscapeString(detail))))
}
