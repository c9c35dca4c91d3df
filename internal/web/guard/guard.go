package guard

import (
	"encoding/json"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// Options configure the guard. The zero value admits this machine only.
type Options struct {
	// Token, if set, is asked of every request: as a bearer token, as the password
	// of basic authentication, or once as ?token=, which leaves a cookie.
	Token string
	// Hosts are further names that the server goes by, such as a proxy's.
	Hosts []string
}

// CheckListen refuses to listen beyond loopback without a token.
func CheckListen(address, token string) error {
	host, _, err := net.SplitHostPort(address)
	if err != nil {
		return fault.New(fault.BadOption, "--listen is %q; write it like 127.0.0.1:8080", address)
	}
	if token == "" && !isLoopback(host) {
		return fault.New(fault.BadOption, "--listen %s is open to other machines; set a token with CROSSFOOT_TOKEN, or listen on 127.0.0.1", address)
	}
	return nil
}

// Wrap puts the guard in front of next.
func Wrap(next http.Handler, opts Options) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("X-Frame-Options", "DENY")
		w.Header().Set("Cross-Origin-Resource-Policy", "same-origin")
		w.Header().Set("Referrer-Policy", "same-origin")
		switch {
		case opts.Token == "" && !opts.knowsHost(r.Host):
			refuse(w, http.StatusForbidden, "this server does not go by that name; use localhost, or add the name with --allow-host")
		case opts.fromAnotherSite(r):
			refuse(w, http.StatusForbidden, "requests from other sites' pages are refused")
		case opts.Token == "":
			next.ServeHTTP(w, r)
		default:
			token(opts.Token).admit(w, r, next)
		}
	})
}

func (o Options) knowsHost(hostPort string) bool {
	host := (&url.URL{Host: hostPort}).Hostname()
	return isLoopback(host) || o.lists(host)
}

func (o Options) lists(host string) bool {
	return slices.ContainsFunc(o.Hosts, func(name string) bool {
		return strings.EqualFold((&url.URL{Host: strings.TrimSpace(name)}).Hostname(), host)
	})
}

// fromAnotherSite lets a person follow a link here, and nothing else.
func (o Options) fromAnotherSite(r *http.Request) bool {
	switch r.Header.Get("Sec-Fetch-Site") {
	case "same-origin", "none":
		return false
	case "cross-site", "same-site":
		return r.Method != http.MethodGet || r.Header.Get("Sec-Fetch-Dest") != "document"
	}
	// Browsers send no Sec-Fetch-Site over plain HTTP to other machines.
	origin := r.Header.Get("Origin")
	if origin == "" {
		return false
	}
	u, err := url.Parse(origin)
	return err != nil || !strings.EqualFold(u.Host, r.Host) && !o.lists(u.Hostname())
}

func isLoopback(host string) bool {
	address, err := netip.ParseAddr(host)
	return strings.EqualFold(host, "localhost") || err == nil && address.IsLoopback()
}

func refuse(w http.ResponseWriter, status int, why string) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(map[string]string{"error": why}) // The client may have left.
}
