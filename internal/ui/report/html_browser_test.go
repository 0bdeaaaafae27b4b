//go:build browser

package report

import (
	"strings"
	"testing"

	"github.com/weavetab-lint/weavetab-lint/internal/dev/chromium"
)

const shownPackages = `[...document.querySelectorAll(".package:not([hidden]) .who b")].map((name) => name.textContent).join(" ")`

func TestPageInChromium(t *testing.T) {
	browser := openTab(t)
	run := func(name string, test func(b *browserTab)) {
		t.Run(name, func(t *testing.T) {
			browser.t = t
			test(browser)
		})
	}

	run("hostile text stays text, and nothing is fetched", func(b *browserTab) {
		b.show(hostileReport())
		b.Expect(`document.querySelectorAll("img, iframe, script, style, link, base, a:not([href^='#package-'])").length`, "2")
		b.Expect(`typeof pwned`, "undefined")
		b.Expect(`document.querySelector(".row b").textContent.startsWith("</script><img src=x")`, "true")
		if faults := append(b.Heard("Log.entryAdded"), b.Heard("Runtime.exceptionThrown")...); len(faults) > 0 {
			b.t.Error(faults)
		}
		if requests := b.Heard("Network.requestWillBeSent"); len(requests) != 1 {
			b.t.Errorf("more than the page was asked for: %s", requests)
		}
	})

	run("the policy stops what escaping would have missed", func(b *browserTab) {
		b.show(fleet(2, 2))
		b.Expect(`new Promise((resolve) => {
			addEventListener("securitypolicyviolation", (event) => resolve(event.violatedDirective));
			document.body.append(Object.assign(new Image(), { src: "data:image/png," }));
		})`, "img-src")
		b.Expect(`(() => { try { document.body.innerHTML = "<b>"; } catch (error) { return error.name; } })()`, "TypeError")
	})

	run("by keyboard", func(b *browserTab) {
		b.show(fleet(12, 3))
		b.Press(strings.Split("/HOST-11.", "")...)
		b.Expect(shownPackages, "server-11")
		b.Expect(`document.getElementById("status").textContent`, "1 of 12 shown")
		b.Expect(`document.querySelectorAll(".package[open] .row:not([hidden])").length`, "1")
		b.Press("Tab", "Tab", "Tab", "Tab", "Tab", "Enter") // Clear
		b.Expect(`document.querySelectorAll(".package[hidden], .row[hidden]").length`, "0")
		b.Press("Tab", "Enter")
		b.Expect(`document.activeElement.parentElement.open && document.activeElement.parentElement.id`, "package-1")
		b.Press("/", "Tab", "f") // the verdict "fail"
		b.Expect(shownPackages, "server-0 server-5 server-10")
		b.Press("Tab", "Tab", "n") // and the severity "note", which none has
		b.Expect(shownPackages, "")
		b.Expect(`new Promise((resolve) => {
			addEventListener("hashchange", () => resolve(document.querySelector(location.hash).matches("[open]:not([hidden])")));
			document.querySelector(".chart a").click();
		})`, "true")
	})

	run("legible in light and dark, and on a phone", func(b *browserTab) {
		b.show(fleet(6, 3))
		const lowestContrast = `(() => {
			const style = getComputedStyle(document.documentElement);
			const luminance = (name) => {
				const context = new OffscreenCanvas(1, 1).getContext("2d");
				context.fillStyle = style.getPropertyValue("--" + name);
				context.fillRect(0, 0, 1, 1);
				const [r, g, b] = [...context.getImageData(0, 0, 1, 1).data].map((c) => ((c / 255 + 0.055) / 1.055) ** 2.4);
				return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
			};
			return Math.min(...["text", "quiet", "accent", "error", "warning", "note", "good"].flatMap((ink) =>
				["page", "card", "sunk"].map((paper) => Math.max(luminance(ink) / luminance(paper), luminance(paper) / luminance(ink)))));
		})()`
		backgrounds := map[string]bool{}
		for _, scheme := range []string{"light", "dark"} {
			b.Call("Emulation.setEmulatedMedia", chromium.Params{"features": []chromium.Params{{"name": "prefers-color-scheme", "value": scheme}}}, nil)
			backgrounds[b.Eval(`getComputedStyle(document.body).backgroundColor`)] = true
			b.Expect(lowestContrast+" >= 4.5", "true") // WCAG's level AA
		}
		if len(backgrounds) != 2 {
			b.t.Errorf("one background for both: %v", backgrounds)
		}
		b.Call("Emulation.setDeviceMetricsOverride", chromium.Params{"width": 380, "height": 700, "deviceScaleFactor": 1, "mobile": false}, nil)
		b.Expect(`(document.querySelector(".package").open = true) && document.documentElement.scrollWidth <= 380`, "true")
		b.Call("Emulation.clearDeviceMetricsOverride", nil, nil)
	})

	run("quick with 500 packages", func(b *browserTab) {
		b.Call("Performance.enable", chromium.Params{"timeDomain": "threadTicks"}, nil) // processor time, so that a busy machine passes too
		busy := func() float64 {
			var got struct {
				Metrics []struct {
					Name  string
					Value float64
				}
			}
			b.Eval(`new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)))`)
			b.Call("Performance.getMetrics", nil, &got)
			for _, metric := range got.Metrics {
				if metric.Name == "TaskDuration" {
					return metric.Value
				}
			}
			b.t.Fatal("no TaskDuration")
			return 0
		}
		b.show(fleet(500, 20))
		loaded := busy()
		const typed = "/host-499."
		b.Press(strings.Split(typed, "")...)
		perKey := (busy() - loaded) / float64(len(typed))
		b.Expect(shownPackages, "server-499")
		b.t.Logf("%s elements; %.2f s to load, %.3f s for a key", b.Eval(`document.querySelectorAll("*").length`), loaded, perKey)
		if loaded > 5 || perKey > 0.3 {
			b.t.Error("too slow")
		}
	})
}
