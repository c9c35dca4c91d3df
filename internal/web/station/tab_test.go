package station_test

import (
	"context"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

const patience = 2 * time.Minute

//go:embed testdata/tab.js
var probeScript string

// tab drives a headless Chromium as a person would. Any script error or breach of
// the page's security policy fails the test.
type tab struct {
	t         *testing.T
	ctx       context.Context
	downloads string
}

// closeChromium ends the browser, if a test has started it.
var closeChromium = func() {}

// chromium is shared, since starting it costs more than most tests do.
var chromium = sync.OnceValues(func() (context.Context, error) {
	path, err := exec.LookPath("chromium")
	if err != nil {
		return nil, fmt.Errorf("%w; run deploy/install-deps test", err)
	}
	// With no folder given, chromedp makes a new profile, and removes it at the end.
	options := []chromedp.ExecAllocatorOption{chromedp.ExecPath(path), chromedp.Flag("no-sandbox", os.Getuid() == 0), chromedp.WSURLReadTimeout(patience)}
	// With no locale, as in a container, Chromium cannot open a file whose name is not ASCII.
	options = append(options, chromedp.Env("LC_ALL=C.UTF-8"))
	for _, flag := range strings.Fields("headless disable-gpu disable-quic no-first-run disable-background-networking disable-component-update disable-sync disable-dev-shm-usage") {
		options = append(options, chromedp.Flag(flag, true))
	}
	ctx, closeBrowser := chromedp.NewExecAllocator(context.Background(), options...)
	ctx, closeFirstTab := chromedp.NewContext(ctx)
	closeChromium = func() {
		closeFirstTab()
		closeBrowser()
	}
	return ctx, chromedp.Do(ctx)
})

func openTab(t *testing.T, address string) *tab {
	t.Helper()
	ctx, err := chromium()
	if err != nil {
		t.Fatal(err)
	}
	// A window of its own keeps a tab in sight, and so at work, beside another.
	ctx, closeTab := chromedp.NewContext(ctx, chromedp.WithNewBrowserContext())
	b := &tab{t: t, ctx: ctx, downloads: t.TempDir()}
	watched := make(chan struct{})
	t.Cleanup(func() {
		b.shoot(t.Name())
		closeTab()
		<-watched
	})
	messages := chromedp.Console(ctx)
	go func() {
		defer close(watched)
		for m, err := range messages {
			if err != nil {
				return
			}
			if m.Type == chromedp.ConsoleException || strings.Contains(m.Text, "Content Security Policy") {
				t.Errorf("the page says: %v", m)
			}
		}
	}()
	b.do(chromedp.EmulateViewport(1366, 650))
	saving := browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.downloads, BrowserContextID: chromedp.FromContext(ctx).BrowserContextID}
	must(chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, saving))
	must(chromedp.Call(ctx, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: "{" + probeScript + "}"}))
	b.do(chromedp.Navigate(address))
	return b
}

func (b *tab) do(steps ...chromedp.Action[chromedp.Void]) {
	b.t.Helper()
	ctx, cancel := context.WithTimeout(b.ctx, patience)
	defer cancel()
	if err := chromedp.Do(ctx, steps...); err != nil {
		b.t.Fatal(err)
	}
}

func evaluate[T any](b *tab, script string) T {
	b.t.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](script))
	if err != nil {
		b.t.Fatalf("%s: %v", script, err)
	}
	return value
}

func (b *tab) until(what string, holds func() bool) {
	b.t.Helper()
	for start := time.Now(); !holds(); time.Sleep(25 * time.Millisecond) {
		if time.Since(start) > patience {
			b.t.Fatalf("waited in vain for %s; the page shows:\n%s", what, b.text("body"))
		}
	}
}

func (b *tab) text(selector string) string {
	return evaluate[string](b, fmt.Sprintf("[...document.querySelectorAll(%q)].map((e) => e.value || e.innerText).join('|')", selector))
}

func (b *tab) count(selector string) int {
	return evaluate[int](b, fmt.Sprintf("document.querySelectorAll(%q).length", selector))
}

// sees waits until what selector picks holds the text.
func (b *tab) sees(selector, text string) {
	b.t.Helper()
	b.until(selector+" with "+strconv.Quote(text), func() bool { return b.count(selector) > 0 && strings.Contains(b.text(selector), text) })
}

// told waits for a toast with the text, later than the last one that was waited for.
func (b *tab) told(text string) {
	b.t.Helper()
	b.until("the toast "+strconv.Quote(text), func() bool {
		return evaluate[bool](b, fmt.Sprintf("probe.toasts.splice(0, probe.toasts.findIndex((said) => said.includes(%q)) + 1).length > 0", text))
	})
}

// seesPicture waits until an image has been drawn.
func (b *tab) seesPicture(selector string) {
	b.t.Helper()
	b.until("the picture "+selector, func() bool {
		return evaluate[bool](b, fmt.Sprintf("((e) => e?.complete && e.naturalWidth > 0 && e.checkVisibility())(document.querySelector(%q)) === true", selector))
	})
}

// at gives a point of an element, in shares of its size.
func (b *tab) at(selector string, across, down float64) (x, y float64) {
	b.t.Helper()
	var box []float64
	b.until(selector, func() bool {
		box = evaluate[[]float64](b, fmt.Sprintf("((r) => r?.width ? [r.x, r.y, r.width, r.height] : [])(document.querySelector(%q)?.getBoundingClientRect())", selector))
		return len(box) > 0
	})
	return box[0] + across*box[2], box[1] + down*box[3]
}

func (b *tab) click(selectors ...string) {
	b.t.Helper()
	for _, selector := range selectors {
		b.aimAt(selector)
	}
}

// aimAt clicks an element, and says where. It aims again if, as the button goes down,
// the element has moved or gone, or is covered or disabled.
func (b *tab) aimAt(selector string) (x, y float64) {
	b.t.Helper()
	b.until("a click to reach "+selector, func() bool {
		x, y = b.at(selector, 0.5, 0.5)
		evaluate[bool](b, fmt.Sprintf("(probe.aim = %q, probe.missed = true)", selector))
		b.do(chromedp.MouseClickXY(x, y))
		return evaluate[bool](b, `(probe.aim = "", !probe.missed)`)
	})
	return x, y
}

// doubleClick clicks twice on one point of the screen, and waits between for what the first click does.
func (b *tab) doubleClick(selector string, between func()) {
	b.t.Helper()
	x, y := b.aimAt(selector)
	between()
	b.do(chromedp.MouseClickXY(x, y, chromedp.ClickCount(2)))
}

// card waits for a card that shows the text and takes an answer.
func (b *tab) card(text string) {
	b.t.Helper()
	b.sees(".card.ready[aria-busy=false], .card.ready[aria-busy=false] textarea", text)
}

// fits fails where a view must be scrolled to be used.
func (b *tab) fits() {
	b.t.Helper()
	if over := evaluate[int](b, "Math.max(...[...document.querySelectorAll('html, .scroll, .tiles')].flatMap((e) => [e.scrollHeight - e.clientHeight, e.scrollWidth - e.clientWidth]))"); over > 0 {
		b.t.Errorf("the view is %d pixels too large for the screen", over)
	}
}

// press sends each key's text with the key, as a keyboard does. chromedp.KeyEvent
// sends it apart, and so types even what the page has taken for a command.
func (b *tab) press(keys string, modifiers ...chromedp.Modifier) {
	for _, key := range keys {
		events := kb.Encode(key)
		down, up := events[0], events[len(events)-1]
		down.Text = events[1].Text
		chromedp.KeyModifiers(modifiers...)(down)
		if len(modifiers) > 0 && modifiers[0] == chromedp.ModifierCtrl {
			down.Text = ""
		}
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *down))
		must(chromedp.Call(b.ctx, input.DispatchKeyEvent, *up))
	}
}

func (b *tab) downloaded(name string) string {
	b.t.Helper()
	path := filepath.Join(b.downloads, name)
	b.until("the download of "+name, func() bool {
		info, err := os.Stat(path)
		return err == nil && info.Size() > 0
	})
	return path
}

// shoot leaves a screenshot among the test's artifacts, which go test -artifacts keeps.
func (b *tab) shoot(name string) {
	if picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot()); err == nil {
		_ = os.WriteFile(filepath.Join(b.t.ArtifactDir(), name+".png"), picture, 0o600)
	}
}
