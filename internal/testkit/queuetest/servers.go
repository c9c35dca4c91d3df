package queuetest

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"
	"testing"

	"github.com/aws/aws-sdk-go-v2/credentials"
	"github.com/aws/aws-sdk-go-v2/service/s3"
)

// Ports reserves loopback ports until the test ends. A socket that is bound and does not
// listen keeps the kernel from giving its port away, yet lets a server that asks for it in.
func Ports(t testing.TB, count int) []string {
	t.Helper()
	ports := make([]string, count)
	for i := range ports {
		socket, err := syscall.Socket(syscall.AF_INET, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
		Must(t, err)
		t.Cleanup(func() { _ = syscall.Close(socket) })
		Must(t, syscall.SetsockoptInt(socket, syscall.SOL_SOCKET, syscall.SO_REUSEADDR, 1))
		Must(t, syscall.Bind(socket, &syscall.SockaddrInet4{Addr: [4]byte{127, 0, 0, 1}}))
		bound, err := syscall.Getsockname(socket)
		Must(t, err)
		ports[i] = strconv.Itoa(bound.(*syscall.SockaddrInet4).Port)
	}
	return ports
}

// Spawn starts a server that is killed when the test ends.
func Spawn(t testing.TB, cmd *exec.Cmd) {
	t.Helper()
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL}
	Must(t, cmd.Start())
	t.Cleanup(func() {
		_ = cmd.Process.Kill() // The test may have ended it.
		_ = cmd.Wait()
	})
}

const (
	accessKey, secretKey = "test-access", "test-secret"
	identities           = `{"identities": [{"name": "test", "actions": ["Admin", "Read", "Write", "List"],
		"credentials": [{"accessKey": "` + accessKey + `", "secretKey": "` + secretKey + `"}]}]}`
)

// useTestKeys keeps the client from looking for keys anywhere else.
func useTestKeys(t testing.TB) {
	for name, value := range map[string]string{
		"AWS_ACCESS_KEY_ID": accessKey, "AWS_SECRET_ACCESS_KEY": secretKey, "AWS_SESSION_TOKEN": "", "AWS_PROFILE": "",
		"AWS_EC2_METADATA_DISABLED": "true", "AWS_CONFIG_FILE": os.DevNull, "AWS_SHARED_CREDENTIALS_FILE": os.DevNull,
	} {
		t.Setenv(name, value)
	}
}

// S3 starts SeaweedFS on loopback with the bucket "tables", puts its keys in the
// environment, and returns its endpoint. Without SeaweedFS it skips the test.
func S3(t testing.TB) string {
	t.Helper()
	if _, err := exec.LookPath("weed"); err != nil {
		t.Skip("SeaweedFS's weed is not on the PATH; conda-forge has it as seaweedfs")
	}
	dir := t.TempDir()
	useTestKeys(t)
	Must(t, os.WriteFile(filepath.Join(dir, "s3.json"), []byte(identities), 0o600))
	args := []string{
		"-logdir=.", "server", "-dir=.", "-ip=127.0.0.1", "-ip.bind=127.0.0.1", "-master.telemetry=false", "-master.electionTimeout=200ms",
		"-master.volumeSizeLimitMB=64", "-volume.max=32", "-s3", "-s3.config=s3.json", "-s3.port.iceberg=0",
		"-s3.localSocket=s3.sock", "-filer.localSocket=filer.sock",
	}
	ports := Ports(t, 8)
	for i, part := range []string{"s3", "master", "volume", "filer"} {
		args = append(args, fmt.Sprintf("-%s.port=%s", part, ports[i]), fmt.Sprintf("-%s.port.grpc=%s", part, ports[4+i]))
	}
	cmd := exec.Command("weed", args...)
	cmd.Dir = dir
	Spawn(t, cmd)
	endpoint := "http://127.0.0.1:" + ports[0]
	client := s3.New(s3.Options{
		BaseEndpoint: &endpoint, Region: "us-east-1", UsePathStyle: true, RetryMaxAttempts: 1,
		Credentials: credentials.NewStaticCredentialsProvider(accessKey, secretKey, ""),
	})
	// It makes buckets before it has a volume to keep anything on.
	Eventually(t, "SeaweedFS stores an object", func() bool {
		_, _ = client.CreateBucket(t.Context(), &s3.CreateBucketInput{Bucket: new("tables")}) // An earlier try may have made it.
		_, err := client.PutObject(t.Context(), &s3.PutObjectInput{Bucket: new("tables"), Key: new("ready"), Body: strings.NewReader(strings.Repeat("x", 1<<16))})
		return err == nil
	})
	return endpoint
}
