// Package station is the review page and the routes behind it.
//
// The page is plain HTML, CSS and JavaScript modules under assets, embedded as
// they are. It writes documents' text with textContent only, and its content
// security policy allows nothing inline and nothing from another origin. The
// routes serve the page alone, and are no stable API.
//
// A station does not guard itself: mount it behind the guard of package web.
package station
