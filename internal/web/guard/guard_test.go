package guard

import (
	"net/http"
	"net/http/httptest"
	"testing"
)

func ask(opts Options, method, target string, headers ...string) *httptest.ResponseRecorder {
	r := httptest.NewRequest(method, target, nil)
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	w := httptest.NewRecorder()
	Wrap(http.HandlerFunc(func(http.ResponseWriter, *http.Request) {}), opts).ServeHTTP(w, r)
	return w
}

func TestWhoGetsIn(t *testing.T) {
	const local = "http://127.0.0.1:8080/v1/jobs"
	open, locked, proxied := Options{}, Options{Token: "sesame"}, Options{Hosts: []string{"tables.test"}}
	for name, c := range map[string]struct {
		got  *httptest.ResponseRecorder
		want int
	}{
		"curl":                   {ask(open, "POST", local), 200},
		"IPv6 loopback":          {ask(open, "GET", "http://[::1]:8080/"), 200},
		"our own page":           {ask(open, "POST", local, "Origin", "http://127.0.0.1:8080"), 200},
		"a rebound name":         {ask(open, "GET", "http://other.test:8080/", "Sec-Fetch-Site", "same-origin"), 403},
		"a name that looks ours": {ask(open, "GET", "http://localhost.other.test/"), 403},
		"a listed name":          {ask(proxied, "GET", "http://Tables.test/"), 200},
		"a listed proxy's page":  {ask(proxied, "POST", local, "Origin", "https://tables.test"), 200},
		"another site's form":    {ask(open, "POST", local, "Origin", "http://other.test"), 403},
		"another port's page":    {ask(open, "POST", local, "Origin", "http://127.0.0.1:3000"), 403},
		"a sandboxed page":       {ask(open, "POST", local, "Origin", "null"), 403},
		"another site's image":   {ask(open, "GET", local, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "image"), 403},
		"a link followed":        {ask(open, "GET", local, "Sec-Fetch-Site", "cross-site", "Sec-Fetch-Dest", "document"), 200},
		"no token":               {ask(locked, "GET", local), 401},
		"a wrong token":          {ask(locked, "GET", local+"?token=x", "Authorization", "Bearer sesam"), 401},
		"the token, any name":    {ask(locked, "GET", "http://box.test/", "Authorization", "bearer sesame"), 200},
		"the token as password":  {ask(locked, "GET", local, "Authorization", "Basic YW5uOnNlc2FtZQ=="), 200},
		"token and another site": {ask(locked, "POST", local, "Authorization", "Bearer sesame", "Origin", "http://other.test"), 403},
	} {
		if c.got.Code != c.want {
			t.Errorf("%s: status %d, want %d", name, c.got.Code, c.want)
		}
	}
}

func TestTokenInALinkBecomesACookie(t *testing.T) {
	opts := Options{Token: "sesame"}
	w := ask(opts, "GET", "http://box.test//other.test/?token=sesame&doc=1")
	if got := w.Header().Get("Location"); got != "/other.test/?doc=1" {
		t.Errorf("redirected to %q", got)
	}
	cookie, err := http.ParseSetCookie(w.Header().Get("Set-Cookie"))
	if err != nil {
		t.Fatal(err)
	}
	if got := ask(opts, "POST", "http://box.test/", "Cookie", cookie.Name+"="+cookie.Value).Code; got != 200 {
		t.Errorf("with the cookie: status %d", got)
	}
	if got := ask(opts, "POST", "http://box.test/", "Cookie", cookie.Name+"=00").Code; got != 401 {
		t.Errorf("with a wrong cookie: status %d", got)
	}
}

func TestOnlyLoopbackNeedsNoToken(t *testing.T) {
	for address, ok := range map[string]bool{"127.0.0.1:80": true, "localhost:0": true, "[::1]:80": true, ":80": false, "0.0.0.0:80": false, "box:80": false, "8080": false} {
		if err := CheckListen(address, ""); (err == nil) != ok {
			t.Errorf("%s: %v", address, err)
		}
	}
	if err := CheckListen(":80", "sesame"); err != nil {
		t.Error(err)
	}
}
