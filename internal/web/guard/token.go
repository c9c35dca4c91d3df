package guard

import (
	"crypto/sha256"
	"crypto/subtle"
	"encoding/hex"
	"net/http"
	"strings"
)

type token string

func (t token) admit(w http.ResponseWriter, r *http.Request, next http.Handler) {
	switch {
	case r.Method == http.MethodGet && same(r.URL.Query().Get("token"), string(t)):
		t.logIn(w, r)
	case t.carriedBy(r):
		next.ServeHTTP(w, r)
	default:
		w.Header().Add("WWW-Authenticate", `Bearer realm="crossfoot"`)
		w.Header().Add("WWW-Authenticate", `Basic realm="crossfoot: any name, and the token as the password"`)
		refuse(w, http.StatusUnauthorized, "the token is missing or wrong; send it as Authorization: Bearer TOKEN")
	}
}

func (t token) carriedBy(r *http.Request) bool {
	if scheme, given, _ := strings.Cut(r.Header.Get("Authorization"), " "); strings.EqualFold(scheme, "Bearer") {
		return same(strings.TrimSpace(given), string(t))
	}
	if _, password, ok := r.BasicAuth(); ok && same(password, string(t)) {
		return true
	}
	want := t.cookie()
	got, err := r.Cookie(want.Name)
	return err == nil && same(got.Value, want.Value)
}

// logIn trades the token for a cookie, and takes it out of the address bar.
func (t token) logIn(w http.ResponseWriter, r *http.Request) {
	http.SetCookie(w, t.cookie())
	query := r.URL.Query()
	query.Del("token")
	// Two leading slashes would name another host.
	target := "/" + strings.TrimLeft(r.URL.EscapedPath(), "/")
	if len(query) > 0 {
		target += "?" + query.Encode()
	}
	http.Redirect(w, r, target, http.StatusSeeOther)
}

// cookie is named after the token, because servers on one host share cookies.
func (t token) cookie() *http.Cookie {
	sum := sha256.Sum256([]byte("crossfoot cookie\n" + t))
	return &http.Cookie{
		Name: "crossfoot-" + hex.EncodeToString(sum[:2]), Value: hex.EncodeToString(sum[2:]),
		Path: "/", HttpOnly: true, SameSite: http.SameSiteLaxMode,
	}
}

// same compares hashes, so that the time taken tells nothing, not even a length.
func same(a, b string) bool {
	x, y := sha256.Sum256([]byte(a)), sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(x[:], y[:]) == 1
}
