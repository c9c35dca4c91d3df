// Package web is the HTTP face of the queue: the API, the health checks, the
// metrics and the review page. openapi.yaml describes the API, and a test holds it
// to the routes and to their answers.
package web
