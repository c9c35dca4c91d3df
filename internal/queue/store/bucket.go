package store

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"iter"
	"net/url"
	"strings"
	"time"

	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/smithy-go"

	"github.com/crossfoot/crossfoot/internal/fault"
)

// bucket keeps blobs on an S3 server, which must honour If-None-Match on PUT.
type bucket struct {
	client *s3.Client
	name   *string
	prefix string
	// partSize is the most that is sent in one request.
	partSize int64
}

// openBucket takes its keys from where the AWS tools do, never from the address.
func openBucket(ctx context.Context, address string) (*bucket, error) {
	u, err := url.Parse(address)
	if err != nil || u.Host == "" || u.User != nil {
		return nil, fault.New(fault.BadOption, "write --store like s3://bucket/prefix?endpoint=URL&region=NAME, with the keys in AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY")
	}
	query := u.Query()
	if err := checkParameters(query); err != nil {
		return nil, err
	}
	timeout, _ := time.ParseDuration(query.Get("timeout")) // It has been checked.
	settings, err := config.LoadDefaultConfig(ctx, config.WithHTTPClient(impatientClient(cmp.Or(timeout, usualTimeout))))
	if err != nil {
		return nil, fmt.Errorf("store: read the AWS settings: %w", err)
	}
	client := s3.NewFromConfig(settings, func(o *s3.Options) {
		o.Region = cmp.Or(query.Get("region"), o.Region, "us-east-1")
		o.Retryer = retryer()
		o.DisableLogOutputChecksumValidationSkipped = true
		if endpoint := query.Get("endpoint"); endpoint != "" {
			o.BaseEndpoint = &endpoint
		}
		o.UsePathStyle = o.BaseEndpoint != nil
		if query.Has("use_path_style") {
			o.UsePathStyle = query.Get("use_path_style") == "true"
		}
	})
	return &bucket{client: client, name: &u.Host, prefix: strings.TrimLeft(strings.Trim(u.Path, "/")+"/", "/"), partSize: usualPart}, nil
}

func checkParameters(query url.Values) error {
	for name := range query {
		switch value := query.Get(name); name {
		case "region":
		case "endpoint":
			if u, err := url.Parse(value); err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
				return fault.New(fault.BadOption, "the endpoint in --store must be an http:// or https:// address")
			}
		case "use_path_style":
			if value != "true" && value != "false" {
				return fault.New(fault.BadOption, "use_path_style in --store must be true or false")
			}
		case "timeout":
			if d, err := time.ParseDuration(value); err != nil || d <= 0 {
				return fault.New(fault.BadOption, "timeout in --store must be a time such as 45s")
			}
		default:
			return fault.New(fault.BadOption, "--store has the unknown parameter %q; use endpoint, region, use_path_style and timeout", name)
		}
	}
	return nil
}

func (b *bucket) key(key string) *string { return new(b.prefix + key) }

func (b *bucket) open(ctx context.Context, key string) (io.ReadCloser, error) {
	out, err := b.client.GetObject(ctx, &s3.GetObjectInput{Bucket: b.name, Key: b.key(key)})
	if err != nil {
		return nil, translate(err)
	}
	return out.Body, nil
}

func (b *bucket) stat(ctx context.Context, key string) error {
	_, err := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: b.name, Key: b.key(key)})
	return translate(err)
}

func (b *bucket) remove(ctx context.Context, key string) error {
	_, err := b.client.DeleteObject(ctx, &s3.DeleteObjectInput{Bucket: b.name, Key: b.key(key)})
	if err = translate(err); errors.Is(err, fs.ErrNotExist) {
		return nil
	}
	return err
}

func (b *bucket) list(ctx context.Context, dir string) iter.Seq2[string, error] {
	return func(yield func(string, error) bool) {
		pages := s3.NewListObjectsV2Paginator(b.client, &s3.ListObjectsV2Input{Bucket: b.name, Prefix: b.key(dir + "/")})
		for pages.HasMorePages() {
			page, err := pages.NextPage(ctx)
			if err != nil {
				yield("", err)
				return
			}
			for _, object := range page.Contents {
				key := strings.TrimPrefix(*object.Key, b.prefix)
				if !strings.HasSuffix(key, "/") && !yield(key, nil) {
					return
				}
			}
		}
	}
}

// translate leaves a missing bucket as it is: that must not pass for a missing blob.
func translate(err error) error {
	var api smithy.APIError
	if errors.As(err, &api) && (api.ErrorCode() == "NoSuchKey" || api.ErrorCode() == "NotFound") {
		return fs.ErrNotExist
	}
	return err
}
