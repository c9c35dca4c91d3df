package tasks

import (
	"bytes"
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strconv"
	"time"

	"github.com/crossfoot/crossfoot/internal/fault"
	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

// webhookClient follows no redirect: only the operator chooses where news goes.
var webhookClient = &http.Client{
	Timeout:       20 * time.Second,
	CheckRedirect: func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse },
}

// event is the body of a webhook.
type event struct {
	Version int `json:"version"`
	// ID is the same each time that one ending is sent.
	ID   string   `json:"id"`
	Type string   `json:"type"`
	Job  jobs.Job `json:"job"`
}

func checkWebhook(address, secret string) error {
	if address == "" {
		return nil
	}
	if u, err := url.Parse(address); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
		return fault.New(fault.BadOption, "--webhook must be an http:// or https:// address")
	}
	if secret == "" {
		return fault.New(fault.BadOption, "--webhook needs a secret to sign with; set CROSSFOOT_WEBHOOK_SECRET")
	}
	return nil
}

func (r *run) callWebhook(ctx context.Context) error {
	job := r.record.Job()
	news := event{Version: 1, ID: fmt.Sprintf("%s-%d-%d", job.ID, job.Round, job.Ended.Unix()), Type: "job." + string(job.State), Job: job}
	body, err := json.Marshal(news)
	if err != nil {
		return err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, r.config.Webhook, bytes.NewReader(body))
	if err != nil {
		return err
	}
	timestamp := strconv.FormatInt(time.Now().Unix(), 10)
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "crossfoot/"+r.queue.Engine)
	request.Header.Set("Crossfoot-Timestamp", timestamp)
	request.Header.Set("Crossfoot-Signature", sign(r.config.WebhookSecret, timestamp, body))
	response, err := webhookClient.Do(request)
	if err != nil {
		// The outer error quotes the address, which may hold a secret.
		return mishap{fmt.Errorf("webhook: %w", errors.Unwrap(err))}
	}
	defer response.Body.Close()
	if response.StatusCode/100 != 2 {
		return mishap{fmt.Errorf("the webhook answered %d", response.StatusCode)}
	}
	return nil
}

func sign(secret, timestamp string, body []byte) string {
	mac := hmac.New(sha256.New, []byte(secret))
	mac.Write([]byte(timestamp + "."))
	mac.Write(body)
	return "sha256=" + hex.EncodeToString(mac.Sum(nil))
}
