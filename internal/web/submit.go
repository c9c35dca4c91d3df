package web

import (
	"errors"
	"io"
	"mime/multipart"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"github.com/crossfoot/crossfoot/internal/queue/jobs"
)

const (
	// largestField admits a profile.
	largestField = 1 << 20
	mostFields   = 100
	longestName  = 1000
)

// upload is the files of one request, under names of our own.
type upload struct {
	dir          string
	names, paths []string
}

func (s *Server) newUpload() (*upload, error) {
	dir, err := s.config.Inputs.Dir()
	if err == nil {
		dir, err = os.MkdirTemp(dir, "upload-")
	}
	return &upload{dir: dir}, err
}

func (u *upload) remove() { _ = os.RemoveAll(u.dir) }

func (u *upload) add(name string, content io.Reader) error {
	path := filepath.Join(u.dir, "file "+strconv.Itoa(len(u.paths)+1))
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	u.names, u.paths = append(u.names, baseName(name)), append(u.paths, path)
	if _, ours := errors.AsType[*os.PathError](err); err != nil && !ours {
		err = brokenBody(err)
	}
	return errors.Join(err, file.Close())
}

// baseName drops the folders that some clients send, also Windows's.
func baseName(name string) string {
	name = name[strings.LastIndexAny(name, `/\`)+1:]
	if name == "" {
		return "upload"
	}
	return strings.ToValidUTF8(name[max(len(name)-longestName, 0):], "\uFFFD")
}

func brokenBody(err error) error {
	if errors.As(err, new(*http.MaxBytesError)) {
		return plainly(err)
	}
	return badRequest("the upload is cut short or malformed (%v); send it again", err)
}

func (s *Server) submit(w http.ResponseWriter, r *http.Request) error {
	fields, err := queryOf(r)
	if err != nil {
		return err
	}
	files, err := s.newUpload()
	if err != nil {
		return err
	}
	defer files.remove()
	if err := s.receive(r, files, fields); err != nil {
		return err
	}
	submission, err := s.order(files, fields)
	if err != nil {
		return err
	}
	job, err := s.queue.Submit(r.Context(), submission)
	if err != nil {
		return err
	}
	s.config.Log.Info("job submitted", "job", job.ID, "name", submission.Name)
	w.Header().Set("Location", "/v1/jobs/"+job.ID)
	return answer(w, http.StatusAccepted, job)
}

// receive streams the form's files to the disk, and adds its other parts to fields.
func (s *Server) receive(r *http.Request, files *upload, fields url.Values) error {
	form, err := r.MultipartReader()
	if err != nil {
		return badRequest("send a multipart form with a part named file, as curl -F file=@scan.pdf does")
	}
	for others := 0; ; {
		part, err := form.NextPart()
		switch {
		case err == io.EOF: //nolint:errorlint // A wrapped EOF is a form that was cut short.
			return nil
		case err != nil:
			return brokenBody(err)
		case others >= mostFields || len(files.paths) >= s.config.Model.Limits.OrDefault().Pages:
			return badRequest("the form has too many parts")
		case part.FormName() == "file" && part.FileName() == "" && part.Header.Get("Content-Type") == "":
			return badRequest("the part named file holds text and no file; with curl, put @ before the path")
		case part.FormName() == "file":
			err = files.add(part.FileName(), part)
		default:
			others++
			err = readField(part, fields)
		}
		if err != nil {
			return err
		}
	}
}

func readField(part *multipart.Part, fields url.Values) error {
	if part.FileName() != "" && part.FormName() != "profile" {
		return badRequest("the part %q holds a file; name that part file", part.FormName())
	}
	value, err := io.ReadAll(io.LimitReader(part, largestField+1))
	if err != nil {
		return brokenBody(err)
	}
	if len(value) > largestField {
		return badRequest("the part %q is over 1 MB", part.FormName())
	}
	fields.Add(part.FormName(), string(value))
	return nil
}

// order lays the request's fields over its profile, or over the server's settings.
func (s *Server) order(files *upload, fields url.Values) (jobs.Submission, error) {
	if len(files.paths) == 0 {
		return jobs.Submission{}, badRequest("the form has no part named file")
	}
	o := order{Submission: s.config.Model}
	o.Name, o.Paths = files.names[0], files.paths
	if err := o.takeProfile(fields.Get("profile")); err != nil {
		return o.Submission, err
	}
	if err := orderParameters.apply(&o, fields); err != nil {
		return o.Submission, err
	}
	if len(o.Paths) > 1 && !o.asOne {
		return o.Submission, badRequest("the form has %d files; send one a request, or add as_one=true to read them as one document", len(o.Paths))
	}
	return o.Submission, nil
}
