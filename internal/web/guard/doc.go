// Package guard decides who may talk to crossfoot's HTTP servers.
//
// Without a token a server listens on loopback only and answers only to loopback
// names, which stops a site that points its own name at 127.0.0.1. With a token
// every request must carry it. Either way, requests made by other sites' pages are
// refused. There is no TLS here: put a proxy in front on a network you distrust.
package guard
