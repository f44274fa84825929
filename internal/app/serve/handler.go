package serve

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/conc/panics"

	"example.com/planetview/internal/app/export"
	"example.com/planetview/internal/base/lru"
)

const cacheBytes = 128 << 20

// maxQueued bounds the requests that wait for a worker. It is a variable so that a test can fill the queue.
var maxQueued = 1024

// handler answers with the files of the current source, and with nothing else. It never reads the disk.
type handler struct {
	source   func() *export.TileSource
	options  Options
	loopback bool
	// queue has an element for each request that waits or works, and workers for each that works.
	queue, workers chan struct{}
	recent         *lru.Cache[cacheKey, []byte]
}

type cacheKey struct {
	version, name string
	gzipped       bool
}

func newHandler(source func() *export.TileSource, o Options, loopback bool) *handler {
	workers := runtime.GOMAXPROCS(0)
	return &handler{source, o, loopback, make(chan struct{}, workers+maxQueued), make(chan struct{}, workers), lru.New[cacheKey, []byte](cacheBytes)}
}

var errBusy = errors.New("too many requests are waiting")

func (h *handler) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	source, name, header := h.source(), strings.TrimPrefix(r.URL.Path, "/"), w.Header()
	header.Set("Vary", "Accept-Encoding, Origin")
	if h.allowsOrigin(r.Header.Get("Origin")) {
		header.Set("Access-Control-Allow-Origin", "*")
	}
	file, err := source.File(name)
	switch {
	case err != nil:
		http.Error(w, "There is no such tile. Start from /"+export.TilesetName+".", http.StatusNotFound)
		return
	case h.loopback && !isLocalName(r.Host):
		http.Error(w, "This server answers only to localhost and to its address.", http.StatusBadRequest)
		return
	case r.Method == http.MethodOptions:
		header.Set("Access-Control-Allow-Headers", "*")
		w.WriteHeader(http.StatusNoContent)
		return
	case r.Method != http.MethodGet && r.Method != http.MethodHead:
		header.Set("Allow", "GET, HEAD, OPTIONS")
		http.Error(w, "Tiles can only be read.", http.StatusMethodNotAllowed)
		return
	}

	tag := `W/"` + source.Version() + strconv.FormatBool(h.options.EarthAxes)[:1] + `"`
	if strings.Contains(r.Header.Get("If-None-Match"), tag) {
		header.Set("ETag", tag)
		w.WriteHeader(http.StatusNotModified)
		return
	}
	key := cacheKey{source.Version(), name, acceptsGzip(r) && file.MediaType != "image/png"}
	body, err := h.body(r.Context(), key, file)
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(writeTimeout * time.Duration(1+len(body)>>20)))
	switch {
	case errors.Is(err, context.Canceled):
		panic(http.ErrAbortHandler) // the client has gone
	case errors.Is(err, errBusy):
		header.Set("Retry-After", "1")
		http.Error(w, err.Error(), http.StatusServiceUnavailable)
		return
	case err != nil:
		h.options.Report(Event{fmt.Sprintf("%s: %v", name, err), true})
		http.Error(w, err.Error(), http.StatusInternalServerError)
		return
	case key.gzipped:
		header.Set("Content-Encoding", "gzip")
	}
	header.Set("Content-Type", file.MediaType)
	header.Set("Content-Length", strconv.Itoa(len(body)))
	header.Set("ETag", tag)
	header.Set("Cache-Control", "no-cache") // a client may keep it, but must ask whether the planet has changed
	_, _ = w.Write(body)
}

// body waits for a worker to make a file, unless it was made lately.
func (h *handler) body(ctx context.Context, key cacheKey, file export.TileFile) (data []byte, err error) {
	if data, ok := h.recent.Get(key); ok {
		return data, nil
	}
	select {
	case h.queue <- struct{}{}:
		defer func() { <-h.queue }()
	default:
		return nil, errBusy
	}
	select {
	case h.workers <- struct{}{}:
		defer func() { <-h.workers }()
	case <-ctx.Done():
		return nil, ctx.Err()
	}
	if data, ok := h.recent.Get(key); ok { // another client asked first
		return data, nil
	}
	if recovered := panics.Try(func() { data, err = file.Make() }); recovered != nil {
		err = fmt.Errorf("internal error: %v", recovered.Value)
	}
	if err != nil {
		return nil, err
	}
	if key.gzipped {
		data = Compress(data)
	}
	if cap(data) <= cacheBytes/2 {
		h.recent.Put(key, data, cap(data)+len(key.name)+256)
	}
	return data, nil
}

func acceptsGzip(r *http.Request) bool {
	for coding := range strings.SplitSeq(strings.Join(r.Header.Values("Accept-Encoding"), ","), ",") {
		name, weight, weighted := strings.Cut(strings.ToLower(strings.ReplaceAll(coding, " ", "")), ";q=")
		if name == "gzip" {
			return !weighted || strings.Trim(weight, "0.") != ""
		}
	}
	return false
}

// allowsOrigin reports whether a web page may read the tiles. A program that is no browser names no origin.
func (h *handler) allowsOrigin(origin string) bool {
	if origin == "" || slices.ContainsFunc(h.options.AllowOrigins, func(allowed string) bool {
		return allowed == "*" || strings.EqualFold(strings.TrimSuffix(allowed, "/"), origin)
	}) {
		return true
	}
	page, err := url.Parse(origin)
	return err == nil && (isLocalhost(page.Hostname()) || net.ParseIP(page.Hostname()).IsLoopback())
}

func isLocalhost(host string) bool {
	return strings.HasSuffix("."+strings.ToLower(strings.TrimSuffix(host, ".")), ".localhost")
}

// isLocalName reports false for a name that anyone can register. A web page could point such a name at the loopback address,
// and so read the tiles as its own (DNS rebinding).
func isLocalName(hostAndPort string) bool {
	host := (&url.URL{Host: hostAndPort}).Hostname()
	return !strings.Contains(host, ".") || net.ParseIP(host) != nil || isLocalhost(host) || strings.HasSuffix(host, ".internal")
}
