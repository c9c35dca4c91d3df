package queuetest

import (
	"bytes"
	"encoding/xml"
	"io"
	"maps"
	"net/http"
	"net/http/httptest"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
)

// Trouble is a way for S3 to answer a request badly, as its own documentation describes.
type Trouble int

// LostAnswer does what was asked and answers 500. Stall falls silent halfway through
// a body. Hidden answers 403 for a missing key, as S3 does without s3:ListBucket.
const (
	NoTrouble Trouble = iota
	LostAnswer
	Conflict
	Stall
	Full
	Hidden
)

// Bucket is an S3 server in memory, on loopback, with troubles that no real one has on demand.
type Bucket struct {
	// Address is for --store. With Impatient, for stalls, requests time out after two seconds.
	Address, Impatient string

	mu      sync.Mutex
	objects map[string]object
	parts   map[string][]byte
	trouble func(method, key string) Trouble
	stored  func(key string)
}

type object struct {
	data []byte
	meta http.Header
}

// NewBucket starts an empty bucket, and puts its keys in the environment.
func NewBucket(t testing.TB) *Bucket {
	useTestKeys(t)
	b := &Bucket{objects: map[string]object{}, parts: map[string][]byte{}}
	server := httptest.NewServer(b)
	t.Cleanup(func() { server.CloseClientConnections(); server.Close() })
	b.Address = "s3://tables?endpoint=" + server.URL
	b.Impatient = b.Address + "&timeout=2s"
	return b
}

// Troubled has pick choose the trouble of each request from now on, one at a time.
func (b *Bucket) Troubled(pick func(method, key string) Trouble) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.trouble = pick
}

// OnStored has tell called when a blob has been stored, before its writer hears of it.
func (b *Bucket) OnStored(tell func(key string)) {
	b.mu.Lock()
	defer b.mu.Unlock()
	b.stored = tell
}

// Keys lists the keys with a prefix, in order.
func (b *Bucket) Keys(prefix string) []string {
	b.mu.Lock()
	defer b.mu.Unlock()
	return b.keys(prefix)
}

func (b *Bucket) keys(prefix string) (keys []string) {
	for key := range b.objects {
		if strings.HasPrefix(key, prefix) {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return keys
}

func (b *Bucket) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil {
		return
	}
	status, answer, trouble := b.answer(w.Header(), r, body)
	w.Header().Set("Content-Length", strconv.Itoa(len(answer)))
	w.WriteHeader(status)
	if trouble == Stall && len(answer) > 0 && r.Method != http.MethodHead {
		_, _ = w.Write(answer[:len(answer)/2])
		_ = http.NewResponseController(w).Flush()
		<-r.Context().Done()
		return
	}
	_, _ = w.Write(answer)
}

func refusal(code string) []byte { return []byte("<Error><Code>" + code + "</Code></Error>") }

func (b *Bucket) answer(header http.Header, r *http.Request, body []byte) (status int, answer []byte, trouble Trouble) {
	b.mu.Lock()
	defer b.mu.Unlock()
	key := strings.TrimPrefix(strings.TrimPrefix(r.URL.Path, "/tables"), "/")
	if b.trouble != nil {
		trouble = b.trouble(r.Method, key)
	}
	switch {
	case trouble == Conflict && r.Header.Get("If-None-Match") != "":
		return http.StatusConflict, refusal("ConditionalRequestConflict"), trouble
	case trouble == Full && r.Method == http.MethodPut:
		return http.StatusInsufficientStorage, refusal("StorageFull"), trouble
	}
	switch status, answer = b.do(header, r, key, body); {
	case trouble == LostAnswer:
		return http.StatusInternalServerError, refusal("InternalError"), trouble
	case trouble == Hidden && status == http.StatusNotFound:
		return http.StatusForbidden, refusal("AccessDenied"), trouble
	}
	return status, answer, trouble
}

func (b *Bucket) do(header http.Header, r *http.Request, key string, body []byte) (status int, answer []byte) {
	found, there := b.objects[key]
	switch query := r.URL.Query(); {
	case query.Has("list-type"):
		var list struct {
			XMLName  xml.Name `xml:"ListBucketResult"`
			Contents []struct{ Key string }
		}
		for _, key := range b.keys(query.Get("prefix")) {
			list.Contents = append(list.Contents, struct{ Key string }{key})
		}
		answer, _ = xml.Marshal(list)
	case query.Has("uploads"):
		answer = []byte("<InitiateMultipartUploadResult><UploadId>1</UploadId></InitiateMultipartUploadResult>")
	case query.Has("partNumber"):
		b.parts[key+"#"+query.Get("partNumber")] = body
	case query.Has("uploadId"):
		var whole []byte
		for number := range bytes.Count(body, []byte("<Part>")) {
			whole = append(whole, b.parts[key+"#"+strconv.Itoa(number+1)]...)
		}
		if r.Method == http.MethodPost {
			b.objects[key], answer = object{data: whole}, []byte("<CompleteMultipartUploadResult/>")
		}
	case r.Method == http.MethodPut && there && r.Header.Get("If-None-Match") != "":
		return http.StatusPreconditionFailed, refusal("PreconditionFailed")
	case r.Method == http.MethodPut:
		meta := r.Header.Clone()
		maps.DeleteFunc(meta, func(name string, _ []string) bool { return !strings.HasPrefix(name, "X-Amz-Meta-") })
		if b.objects[key] = (object{body, meta}); b.stored != nil {
			b.stored(key)
		}
	case r.Method == http.MethodDelete:
		delete(b.objects, key)
	case !there:
		return http.StatusNotFound, refusal("NoSuchKey")
	default:
		maps.Copy(header, found.meta)
		answer = found.data
	}
	return http.StatusOK, answer
}
