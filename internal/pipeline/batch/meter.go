package batch

// Meter feeds the progress bar for one document that is read elsewhere. Call the
// result with the pages read so far, and with all its pages once they are known.
func (o *Output) Meter() func(read, pages int) {
	opened, counted := false, 0
	return func(read, pages int) {
		if pages > 0 && !opened {
			opened = true
			o.progress.opened(pages)
		}
		for ; counted < read; counted++ {
			o.progress.pageRead()
		}
	}
}
