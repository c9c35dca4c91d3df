package store

import (
	"context"
	"crypto/rand"
	"fmt"
	"io"
	"io/fs"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/service/s3"
	"github.com/aws/aws-sdk-go-v2/service/s3/types"
)

const (
	// usualPart is far below the 5 GB that one request may hold, so that a retry costs little.
	usualPart = 256 << 20
	mostParts = 10_000
	// writerTag is the metadata by which a writer knows its own blob.
	writerTag = "crossfoot-writer"
)

func (b *bucket) write(ctx context.Context, key string, content *io.SectionReader, how writing) error {
	switch {
	case how == creating:
		return b.create(ctx, key, content)
	case content.Size() > b.partSize:
		return b.writeParts(ctx, key, content)
	}
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{Bucket: b.name, Key: b.key(key), Body: content})
	return translate(err)
}

// create looks whose the blob is after any failure. A request may be stored and its
// answer lost; the repeat then meets 412, as if a rival had won. Equal bytes would not
// tell the two apart.
func (b *bucket) create(ctx context.Context, key string, content io.ReadSeeker) error {
	writer := rand.Text()
	_, err := b.client.PutObject(ctx, &s3.PutObjectInput{
		Bucket: b.name, Key: b.key(key), Body: content, IfNoneMatch: new("*"), Metadata: map[string]string{writerTag: writer},
	})
	if err == nil {
		return nil
	}
	switch found, lookErr := b.client.HeadObject(ctx, &s3.HeadObjectInput{Bucket: b.name, Key: b.key(key)}); {
	case lookErr != nil:
		return fmt.Errorf("it is not known to be stored: %w", err)
	case found.Metadata[writerTag] != writer:
		return fs.ErrExist
	}
	return nil
}

func (b *bucket) writeParts(ctx context.Context, key string, content *io.SectionReader) (err error) {
	checksum := types.ChecksumAlgorithmCrc32
	if b.client.Options().RequestChecksumCalculation == aws.RequestChecksumCalculationWhenRequired {
		checksum = ""
	}
	upload, err := b.client.CreateMultipartUpload(ctx, &s3.CreateMultipartUploadInput{Bucket: b.name, Key: b.key(key), ChecksumAlgorithm: checksum})
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			// Parts that are left are paid for, until a lifecycle rule takes them.
			_, _ = b.client.AbortMultipartUpload(context.WithoutCancel(ctx), &s3.AbortMultipartUploadInput{Bucket: b.name, Key: b.key(key), UploadId: upload.UploadId})
		}
	}()
	var parts []types.CompletedPart
	size := max(b.partSize, content.Size()/mostParts+1)
	for from := int64(0); from < content.Size(); from += size {
		number := new(int32(len(parts) + 1))
		sent, err := b.client.UploadPart(ctx, &s3.UploadPartInput{
			Bucket: b.name, Key: b.key(key), UploadId: upload.UploadId, PartNumber: number, ChecksumAlgorithm: checksum,
			Body: io.NewSectionReader(content, from, min(size, content.Size()-from)),
		})
		if err != nil {
			return err
		}
		parts = append(parts, types.CompletedPart{PartNumber: number, ETag: sent.ETag, ChecksumCRC32: sent.ChecksumCRC32})
	}
	_, err = b.client.CompleteMultipartUpload(ctx, &s3.CompleteMultipartUploadInput{
		Bucket: b.name, Key: b.key(key), UploadId: upload.UploadId, MultipartUpload: &types.CompletedMultipartUpload{Parts: parts},
	})
	return err
}
