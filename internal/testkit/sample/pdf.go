package sample

import (
	"bytes"
	"context"
	"fmt"
	"strings"

	"github.com/pdfcpu/pdfcpu/pkg/api"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/model"
	"golang.org/x/text/encoding/charmap"
)

// PDF types text in 10-point Courier on A4, from 40 points in and 60 down, with 14
// points a line. A line that says <page> begins a new page.
func PDF(text string) []byte {
	objects := []string{"<< /Type /Catalog /Pages 2 0 R >>", "", "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>"}
	var kids []string
	for typed := range strings.SplitSeq(text, "<page>\n") {
		content := "BT /F 10 Tf 14 TL 40 782 Td\n"
		for line := range strings.SplitSeq(typed, "\n") {
			encoded, _ := charmap.Windows1252.NewEncoder().String(line)
			content += fmt.Sprintf("<%x> Tj T*\n", encoded)
		}
		content += "ET"
		kids = append(kids, fmt.Sprintf("%d 0 R", len(objects)+1))
		objects = append(objects,
			fmt.Sprintf("<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents %d 0 R >>", len(objects)+2),
			fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(content), content))
	}
	objects[1] = fmt.Sprintf("<< /Type /Pages /Kids [%s] /Count %d >>", strings.Join(kids, " "), len(kids))

	file := bytes.NewBufferString("%PDF-1.4\n")
	index := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", file.Len())
		fmt.Fprintf(file, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	fmt.Fprintf(file, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, file.Len())
	return file.Bytes()
}

// Locked encrypts a PDF so that it opens only with the password.
func Locked(pdf []byte, password string) ([]byte, error) {
	conf := model.NewStatelessConfiguration()
	conf.UserPW, conf.OwnerPW, conf.EncryptUsingAES, conf.EncryptKeyLength = password, password, true, 256
	var locked bytes.Buffer
	err := api.Encrypt(context.Background(), bytes.NewReader(pdf), &locked, conf)
	return locked.Bytes(), err
}
