package web

import (
	"bytes"
	"encoding/json"
	"io"
	"mime/multipart"
	"net/http"
	"net/http/httptest"
	"os"
	"strings"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/getkin/kin-openapi/openapi3filter"
	"github.com/getkin/kin-openapi/routers"
	"github.com/getkin/kin-openapi/routers/legacy"

	"github.com/crossfoot/crossfoot/internal/pipeline"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
	"github.com/crossfoot/crossfoot/internal/queue/tasks"
	"github.com/crossfoot/crossfoot/internal/testkit/queuetest"
)

func TestMain(m *testing.M) { queuetest.Main(m) }

func description(t *testing.T) *openapi3.T {
	t.Helper()
	doc, err := openapi3.NewLoader().LoadFromData(openAPI)
	queuetest.Must(t, err)
	queuetest.Must(t, doc.Validate(t.Context()))
	return doc
}

// client asks a server, and holds every answer of the API to openapi.yaml.
type client struct {
	*queuetest.Rig
	t      *testing.T
	worker queuetest.Worker
	server *Server
	routes routers.Router
	out    string
}

func serving(t *testing.T, config Config) *client {
	t.Parallel()
	c := &client{Rig: queuetest.New(t), t: t, out: t.TempDir()}
	c.worker = c.Work(tasks.Config{Out: c.out}, pipeline.File{})
	config.Queue, config.Worker, config.Inputs, config.Log = c.Queue, c.worker.Worker, c.worker.Inputs, c.Log
	c.server = New(config)
	t.Cleanup(c.server.Close)
	doc := description(t)
	doc.Servers = nil
	// A field that the description lacks must fail the test, though not a client.
	for _, schema := range doc.Components.Schemas {
		schema.Value.AdditionalProperties.Has = new(false)
	}
	var err error
	c.routes, err = legacy.NewRouter(doc)
	queuetest.Must(t, err)
	return c
}

func request(route string, body io.Reader) *http.Request {
	method, path, _ := strings.Cut(route, " ")
	return httptest.NewRequest(method, "http://127.0.0.1:8080"+path, body)
}

func (c *client) do(r *http.Request, status int) *httptest.ResponseRecorder {
	c.t.Helper()
	w := httptest.NewRecorder()
	c.server.ServeHTTP(w, r)
	if w.Code != status {
		c.t.Fatalf("%s %s: status %d, want %d: %s", r.Method, r.URL, w.Code, status, w.Body)
	}
	route, params, err := c.routes.FindRoute(r)
	if err != nil || c.server.config.StatusOnly {
		return w
	}
	input := &openapi3filter.ResponseValidationInput{
		RequestValidationInput: &openapi3filter.RequestValidationInput{Request: r, Route: route, PathParams: params},
		Status:                 w.Code, Header: w.Header(),
	}
	if err := openapi3filter.ValidateResponse(r.Context(), input.SetBodyBytes(w.Body.Bytes())); err != nil {
		c.t.Errorf("%s %s: %v", r.Method, r.URL, err)
	}
	return w
}

func (c *client) ask(route string, status int) string {
	c.t.Helper()
	return c.do(request(route, nil), status).Body.String()
}

// form makes an upload of parts such as "pages=1" and "file:a.pdf=CONTENT".
func form(parts ...string) *http.Request {
	var body bytes.Buffer
	writer := multipart.NewWriter(&body)
	for _, part := range parts {
		name, content, _ := strings.Cut(part, "=")
		if field, file, isFile := strings.Cut(name, ":"); isFile {
			w, _ := writer.CreateFormFile(field, file)
			_, _ = io.WriteString(w, content)
		} else {
			_ = writer.WriteField(name, content)
		}
	}
	_ = writer.Close()
	r := request("POST /v1/jobs", &body)
	r.Header.Set("Content-Type", writer.FormDataContentType())
	return r
}

func (c *client) script(s queuetest.Script) string {
	data, err := os.ReadFile(queuetest.Write(c.t, s).Path())
	queuetest.Must(c.t, err)
	return string(data)
}

func (c *client) upload(parts ...string) jobs.Job {
	c.t.Helper()
	return decode[jobs.Job](c.t, c.do(form(parts...), http.StatusAccepted).Body.String())
}

func decode[T any](t *testing.T, text string) (value T) {
	t.Helper()
	queuetest.Must(t, json.Unmarshal([]byte(text), &value))
	return value
}

func wantIn(t *testing.T, got, want string) {
	t.Helper()
	if !strings.Contains(got, want) {
		t.Errorf("there is no %q in %.600q", want, got)
	}
}
