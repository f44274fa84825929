package serve

import (
	"bytes"
	"compress/gzip"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"example.com/planetview/internal/app/project"
)

const tile = "/tiles/1/0/1/1.glb"

func world(amplitude int) string {
	return fmt.Sprintf("[[planet]]\nradius = 200.0\nmax_level = 2\nlayer = [{ amplitude = %d.0, wavelength = 100.0 }]\n", amplitude)
}

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// running is a server on a free port of the loopback address.
type running struct {
	*testing.T
	*Server
	url, address string
	events       chan Event
}

func start(t *testing.T, file string) running {
	r := running{T: t, events: make(chan Event, 16)}
	var err error
	r.Server, err = Open(t.Context(), Options{File: file, AllowOrigins: []string{"https://friend.example/"}, Report: func(e Event) { r.events <- e }})
	check(t, err)
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	check(t, err)
	r.url, r.address = URL(listener), listener.Addr().String()
	ended := make(chan error)
	go func() { ended <- r.Serve(t.Context(), listener) }()
	t.Cleanup(func() {
		check(t, <-ended)
		r.Close()
	})
	return r
}

func startProject(t *testing.T) (r running, file string) {
	file = filepath.Join(t.TempDir(), "world.toml")
	check(t, os.WriteFile(file, []byte(world(10)), 0o666))
	return start(t, file), file
}

func (r running) getTile() []byte {
	r.Helper()
	request, _ := http.NewRequestWithContext(r.Context(), http.MethodGet, r.url+tile, nil)
	response, err := http.DefaultClient.Do(request)
	check(r.T, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	if err != nil || response.StatusCode != http.StatusOK {
		r.Fatalf("%s gives %s: %v", tile, response.Status, err)
	}
	return body
}

func (r running) wantEvent(problem bool, words string) {
	r.Helper()
	select {
	case e := <-r.events:
		if e.Problem != problem || !strings.Contains(e.Text, words) {
			r.Fatalf("the server said %+v, and not %q", e, words)
		}
	case <-time.After(time.Minute):
		r.Fatalf("the server did not say %q", words)
	}
}

// save replaces a file at once, as editors do.
func save(t *testing.T, file string, data []byte) {
	check(t, os.WriteFile(file+".new", data, 0o666))
	check(t, os.Rename(file+".new", file))
}

func TestItFollowsAProjectAndKeepsTheLastGoodVersion(t *testing.T) {
	r, file := startProject(t)
	first := r.getTile()
	save(t, file, []byte(world(20)))
	r.wantEvent(false, "new version")
	second := r.getTile()
	save(t, file, []byte(world(20)+"raduis = 3\n"))
	r.wantEvent(true, "raduis")
	if bytes.Equal(first, second) || !bytes.Equal(second, r.getTile()) {
		t.Error("the good save changed nothing, or the broken one did")
	}
	save(t, file, []byte(world(10)))
	r.wantEvent(false, "new version")
	if !bytes.Equal(first, r.getTile()) {
		t.Error("the first version gives another tile the second time")
	}
}

func TestItFollowsACache(t *testing.T) {
	fromProject, source := startProject(t)
	compiled := func() []byte {
		doc, err := project.Open(source, project.Options{})
		check(t, err)
		var cache bytes.Buffer
		check(t, doc.Scene().Write(t.Context(), &cache))
		return cache.Bytes()
	}
	file := filepath.Join(t.TempDir(), "world.pvc")
	save(t, file, compiled())
	r := start(t, file)
	first := r.getTile()
	if !bytes.Equal(first, fromProject.getTile()) {
		t.Error("a cache gives another tile than its project")
	}
	save(t, source, []byte(world(20)))
	save(t, file, compiled()[:40])
	r.wantEvent(true, "world.pvc")
	save(t, file, compiled())
	if r.wantEvent(false, "new version"); bytes.Equal(first, r.getTile()) {
		t.Error("the new cache changed nothing")
	}
}

func answer(ctx context.Context, h *handler, method, target string, header ...string) *httptest.ResponseRecorder {
	request, recorder := httptest.NewRequestWithContext(ctx, method, target, nil), httptest.NewRecorder()
	request.Host = "localhost:8080"
	for k := 0; k < len(header); k += 2 {
		if request.Header.Set(header[k], header[k+1]); header[k] == "Host" {
			request.Host = header[k+1]
		}
	}
	h.ServeHTTP(recorder, request)
	return recorder
}

func TestAnswers(t *testing.T) {
	r, _ := startProject(t)
	h := newHandler(r.source.Load, r.options, true)
	tag := answer(t.Context(), h, "GET", tile).Header().Get("ETag")
	for _, c := range []struct {
		method, target string
		header         []string
		status         int
		name, value    string
	}{
		{"GET", "/tileset.json?v=1", nil, 200, "Content-Type", "application/json"},
		{"GET", tile, []string{"Accept-Encoding", "br, gzip"}, 200, "Content-Encoding", "gzip"},
		{"GET", tile, []string{"Accept-Encoding", "gzip;q=0"}, 200, "Content-Encoding", ""},
		{"GET", tile, []string{"If-None-Match", tag}, 304, "ETag", tag},
		{"GET", tile, []string{"Origin", "http://localhost:5173"}, 200, "Access-Control-Allow-Origin", "*"},
		{"GET", tile, []string{"Origin", "https://friend.example"}, 200, "Access-Control-Allow-Origin", "*"},
		{"GET", tile, []string{"Origin", "https://localhost.example"}, 200, "Access-Control-Allow-Origin", ""},
		{"GET", tile, []string{"Host", "stranger.example:8080"}, 400, "ETag", ""},
		{"PUT", tile, nil, 405, "Allow", "GET, HEAD, OPTIONS"},
		{"GET", "/", nil, 404, "ETag", ""},
		{"GET", "/world.toml", nil, 404, "ETag", ""},
		{"GET", "/tiles/../world.toml", nil, 404, "ETag", ""},
		{"GET", "/tiles/3/0/0/0.glb", nil, 404, "ETag", ""},
	} {
		if got := answer(t.Context(), h, c.method, c.target, c.header...); got.Code != c.status || got.Header().Get(c.name) != c.value {
			t.Errorf("%s %s with %q gives %d and %v", c.method, c.target, c.header, got.Code, got.Header())
		}
	}
}

func override[T any](t *testing.T, variable *T, value T) {
	old := *variable
	*variable = value
	t.Cleanup(func() { *variable = old })
}

func TestAFullQueueRefusesAndAClientThatLeavesGivesUpItsPlace(t *testing.T) {
	override(t, &maxQueued, 1)
	r, _ := startProject(t)
	h := newHandler(r.source.Load, r.options, true)
	for range cap(h.workers) { // all are busy
		h.queue <- struct{}{}
		h.workers <- struct{}{}
	}
	ctx, leave := context.WithCancel(t.Context())
	var waiting sync.WaitGroup
	waiting.Go(func() {
		defer func() { _ = recover() }() // the handler aborts
		answer(ctx, h, "GET", tile)
	})
	for len(h.queue) < cap(h.queue) {
		time.Sleep(time.Millisecond)
	}
	if full, missing := answer(t.Context(), h, "GET", tile).Code, answer(t.Context(), h, "GET", "/none").Code; full != 503 || missing != 404 {
		t.Errorf("with a full queue a tile gives %d, and no tile %d", full, missing)
	}
	leave()
	waiting.Wait()
	<-h.workers
	if got := answer(t.Context(), h, "GET", tile).Code; got != 200 {
		t.Errorf("afterwards a tile gives %d", got)
	}
}

func TestAStalledClientIsDropped(t *testing.T) {
	override(t, &readTimeout, 50*time.Millisecond)
	r, _ := startProject(t)
	connection, err := new(net.Dialer).DialContext(t.Context(), "tcp", r.address)
	check(t, err)
	defer connection.Close()
	fmt.Fprint(connection, "GET /tileset.json HTTP/1.1\r\n")
	check(t, connection.SetReadDeadline(time.Now().Add(time.Minute)))
	if _, err := io.ReadAll(connection); os.IsTimeout(err) {
		t.Error("the connection was left open")
	}
}

// FuzzPaths holds that any path is answered with a tile or with 404, and that a tile has only one name.
func FuzzPaths(f *testing.F) {
	file := filepath.Join(f.TempDir(), "world.toml")
	if err := os.WriteFile(file, []byte(world(10)), 0o666); err != nil {
		f.Fatal(err)
	}
	s, err := Open(f.Context(), Options{File: file, Report: func(Event) {}})
	if err != nil {
		f.Fatal(err)
	}
	f.Cleanup(s.Close)
	h := newHandler(s.source.Load, s.options, true)
	for _, path := range []string{tile, "/tileset.json", "/tiles/1/0/1/1.json", "/tiles/0/5/0/0.glb", "/textures/" + strings.Repeat("0", 32) + ".png", "/tiles/../world.toml"} {
		f.Add(path)
	}
	canonical := regexp.MustCompile(`^/(tileset\.json|tiles/[0-2]/[0-5]/[0-3]/[0-3]\.(glb|json))$`)
	f.Fuzz(func(t *testing.T, path string) {
		request, got := httptest.NewRequestWithContext(t.Context(), "GET", "http://localhost/", nil), httptest.NewRecorder()
		request.URL.Path = "/" + strings.TrimPrefix(path, "/")
		if h.ServeHTTP(got, request); got.Code != http.StatusNotFound && (got.Code != http.StatusOK || !canonical.MatchString(request.URL.Path)) {
			t.Fatalf("%q gives %d", path, got.Code)
		}
	})
}

func TestATileIsCompressedByItsBufferViews(t *testing.T) {
	r, _ := startProject(t)
	data := r.getTile()
	if starts := bufferViewStarts(data); len(starts) < 5 || !bytes.HasPrefix(data[starts[0]:], []byte("\xff\xd8")) {
		t.Errorf("the views start at %v, and the first must be the JPEG", starts)
	}
	for _, file := range [][]byte{data, data[:len(data)/2], data[:30], []byte("{}"), nil} {
		unpacked, err := gzip.NewReader(bytes.NewReader(Compress(file)))
		check(t, err)
		if got, err := io.ReadAll(unpacked); err != nil || !bytes.Equal(got, file) {
			t.Errorf("%d bytes came back as %d: %v", len(file), len(got), err)
		}
	}
}
