// Package redisd runs a private redis-server: append-only, on a socket in its own
// folder and on no port. It starts the server again if it dies, and the server
// ends with the process that started it.
package redisd
