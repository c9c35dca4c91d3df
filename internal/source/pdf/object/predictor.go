package object

import (
	"encoding/binary"
	"slices"
)

// unpredict undoes the TIFF or PNG predictor in place.
func unpredict(data []byte, parameters Value) ([]byte, error) {
	predictor := parameters.Key("Predictor").Int()
	if predictor < 2 {
		return data, nil
	}
	depth := parameters.Key("BitsPerComponent").FloatOr(8)
	bits := parameters.Key("Colors").FloatOr(1) * depth
	rowBits := bits * parameters.Key("Columns").FloatOr(1)
	if bits < 1 || rowBits < bits || rowBits > 1<<30 || predictor == 2 && !slices.Contains([]float64{1, 2, 4, 8, 16}, depth) {
		return nil, Damage("a stream has a predictor that cannot be undone")
	}
	pixel, width := (int(bits)+7)/8, (int(rowBits)+7)/8
	if predictor == 2 {
		for at := 0; at < len(data); at += width {
			addUp(data[at:min(at+width, len(data))], int(depth), int(bits))
		}
		return data, nil
	}
	out, above := data[:0], make([]byte, min(width, len(data)))
	for at := 0; at < len(data); at += width + 1 {
		method, start := data[at], len(out)
		out = append(out, data[at+1:min(at+1+width, len(data))]...)
		unfilter(method, out[start:], above, pixel)
		above = out[start:]
	}
	return out, nil
}

// addUp undoes the TIFF predictor on a row. A sample and a pixel are so many bits long.
func addUp(row []byte, sample, pixel int) {
	switch sample {
	case 8:
		unfilter(1, row, nil, pixel/8)
	case 16:
		for at := pixel / 8; at+1 < len(row); at += 2 {
			binary.BigEndian.PutUint16(row[at:], binary.BigEndian.Uint16(row[at:])+binary.BigEndian.Uint16(row[at-pixel/8:]))
		}
	default:
		mask := byte(1<<sample - 1)
		for bit := pixel; bit < 8*len(row); bit += sample {
			shift, left := 8-sample-bit%8, bit-pixel
			sum := row[bit/8]>>shift + row[left/8]>>(8-sample-left%8)
			row[bit/8] = row[bit/8]&^(mask<<shift) | sum&mask<<shift
		}
	}
}

func unfilter(method byte, row, above []byte, pixel int) {
	switch method {
	case 1:
		for i := pixel; i < len(row); i++ {
			row[i] += row[i-pixel]
		}
	case 2:
		for i := range row {
			row[i] += above[i]
		}
	case 3, 4:
		for i := range row {
			left, corner := 0, 0
			if i >= pixel {
				left, corner = int(row[i-pixel]), int(above[i-pixel])
			}
			if method == 3 {
				row[i] += byte((left + int(above[i])) / 2)
			} else {
				row[i] += byte(paeth(left, int(above[i]), corner))
			}
		}
	}
}

func paeth(left, above, corner int) int {
	distance := func(v int) int { return max(left+above-corner-v, v-left-above+corner) }
	switch a, b, c := distance(left), distance(above), distance(corner); {
	case a <= b && a <= c:
		return left
	case b <= c:
		return above
	}
	return corner
}
