package station

import (
	"cmp"
	"context"
	"encoding/json"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/review"
)

// leaseTime is how long cards stay with a tab that has fallen silent.
const leaseTime = 90 * time.Second

// Seats holds who is at work, by browser tab.
type Seats map[string]Seat

// Seat is one person's lease on the cards that they were dealt.
type Seat struct {
	By string `json:"by"`
	// Document is the id of the one in view, and Name its name.
	Document string    `json:"document"`
	Name     string    `json:"name"`
	Claims   []Claim   `json:"claims,omitempty"`
	Until    time.Time `json:"until,omitzero"`
}

// Claim is a place in a file. All jobs on that file share it, as they do its corrections.
type Claim struct {
	SHA256 string `json:"sha256"`
	review.Place
}

// seats is the host's, without the leases that have run out.
func (s *Station) seats(ctx context.Context, change func(Seats)) error {
	return s.config.Host.Seats(ctx, func(seats Seats) {
		maps.DeleteFunc(seats, func(_ string, seat Seat) bool { return time.Now().After(seat.Until) })
		change(seats)
	})
}

// others lists everyone but the client, without their leases.
func (seats Seats) others(client string) []Seat {
	others := []Seat{}
	for id, seat := range seats {
		if id != client {
			others = append(others, Seat{By: seat.By, Document: seat.Document, Name: seat.Name})
		}
	}
	slices.SortFunc(others, func(a, b Seat) int { return cmp.Or(cmp.Compare(a.By, b.By), cmp.Compare(a.Name, b.Name)) })
	return others
}

// addClaims adds the places in a file that others hold.
func (seats Seats) addClaims(busy review.Places, client, sha256 string) {
	for id, seat := range seats {
		if id != client {
			addClaims(busy, seat.Claims, sha256)
		}
	}
}

func addClaims(busy review.Places, claims []Claim, sha256 string) {
	for _, claim := range claims {
		if claim.SHA256 == sha256 {
			busy.Add(claim.Place)
		}
	}
}

// presence is a tab's sign of life. With no document it gives up its seat.
type presence struct {
	Client, By, Document, Name string
	// Holding renews the lease on its cards.
	Holding bool
}

// sit answers with who else is at work.
func (s *Station) sit(w http.ResponseWriter, r *http.Request) error {
	var p presence
	if err := readJSON(w, r, &p); err != nil {
		return err
	}
	var others []Seat
	err := s.seats(r.Context(), func(seats Seats) {
		seat := seats[p.Client]
		if seat.By, seat.Until = p.By, time.Now().Add(leaseTime); !p.Holding {
			seat.Document, seat.Name, seat.Claims = p.Document, p.Name, nil
		}
		if seats[p.Client], others = seat, seats.others(p.Client); seat.Document == "" {
			delete(seats, p.Client)
		}
	})
	if err != nil {
		return err
	}
	return writeJSON(w, others)
}

const maxRequestBytes = 1 << 20

func readJSON[T any](w http.ResponseWriter, r *http.Request, into *T) error {
	if err := json.NewDecoder(http.MaxBytesReader(w, r.Body, maxRequestBytes)).Decode(into); err != nil {
		return fault.New(fault.BadOption, "the request cannot be read: %v", err)
	}
	return nil
}
