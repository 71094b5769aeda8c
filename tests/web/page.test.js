import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { after, afterEach, beforeEach, test } from "node:test";
import { launchBrowser, serveExamples } from "./site.js";

const MARKUP = `<img src=x onerror="document.title='run'"><b>zebrafish</b> & <script>x</script>`;
const records = [
  {
    id: `odd/"<id>&=?#`,
    image: "images/liver-1.jpg",
    caption: MARKUP,
    title: MARKUP,
    journal: MARKUP,
    license: MARKUP,
    url: "javascript:alert(1)",
  },
  ...Array.from({ length: 30 }, (_, i) => ({
    id: `text-${i}`,
    caption: `Giraffe number ${i}`,
    article: "PMC1",
  })),
];

const portal = createServer((_request, response) => {
  const example = readFileSync(new URL("../../examples/widget/index.html", import.meta.url), "utf8");
  response
    .setHeader("Content-Type", "text/html")
    .end(example.replace("http://127.0.0.1:8080/", site.address));
}).listen(0, "127.0.0.1");
await once(portal, "listening");
const portalOrigin = `http://127.0.0.1:${/** @type {import("node:net").AddressInfo} */ (portal.address()).port}`;
const site = await serveExamples(records, ["--prefix", "/figures", "--origin", portalOrigin]);
const browser = await launchBrowser();

/** @type {import("playwright-core").Page} */
let page;
/** @type {string[]} */
let faults;

beforeEach(async () => {
  page = await browser.newPage({ viewport: { width: 1300, height: 900 } });
  page.setDefaultTimeout(15_000);
  faults = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on(
    "console",
    (message) => message.text().includes("Content Security Policy") && faults.push(message.text()),
  );
});
afterEach(async () => {
  await page.close();
  assert.deepEqual(faults, []);
});
after(async () => {
  await browser.close();
  site.stop();
  portal.close();
});

/** @param {string} name */
const parameter = (name) => new URL(page.url()).searchParams.get(name);
/** @param {string} name */
const button = (name) => page.getByRole("button", { name, exact: true });

/** The ids on show, once no search is under way. */
async function hits() {
  await page.locator('.results[aria-busy="false"]').waitFor({ state: "attached" });
  return page.locator(".hit").evaluateAll((cards) => cards.map((card) => card.getAttribute("data-id")));
}

/** The same search, asked of the service directly. @param {string} query */
async function expectedHits(query) {
  const { hits } = await (await fetch(`${site.address}api/v1/search?limit=24&${query}`)).json();
  assert.ok(hits.length > 0);
  return hits.map((/** @type {{id: string}} */ hit) => hit.id);
}

/** @param {string} query */
async function visit(query) {
  await page.goto(`${site.address}?${query}`);
  return hits();
}

/** Where a pixel of the open figure is on the screen. @param {number} x @param {number} y @returns {Promise<[number, number]>} */
const onScreen = (x, y) =>
  page.locator(".stage").evaluate(
    (/** @type {SVGSVGElement} */ stage, [x, y]) => {
      const point = new DOMPoint(x, y).matrixTransform(stage.getScreenCTM() ?? undefined);
      return [point.x, point.y];
    },
    [x, y],
  );

/** @param {number} x @param {number} y */
const clickPixel = async (x, y) => page.mouse.click(...(await onScreen(x, y)));

/** @param {string | null} text @param {number[]} expected */
function assertNear(text, expected) {
  const found = (text ?? "").split(",").map(Number);
  assert.ok(
    found.length === expected.length && found.every((value, i) => Math.abs(value - expected[i]) <= 2),
    `${text} is not ${expected}`,
  );
}

test("the page says where full matches end, what a hit lacks, and what was corrected", async () => {
  await visit("q=giraffe+7");
  assert.equal(await page.locator(".hit:first-child + .partial").count(), 1);
  assert.equal(await page.locator(".lacks").first().textContent(), "Lacks: 7");
  assert.equal((await visit("q=girafe")).length, 24);
  assert.match((await page.locator(".remarks").textContent()) ?? "", /this is for “giraffe”/);
});

test("typing a query shows its figures, and Back undoes it", async () => {
  const all = await visit("");
  await page.getByRole("searchbox").fill("renal cyst");
  await page.keyboard.press("Enter");
  assert.deepEqual(await hits(), await expectedHits("q=renal+cyst"));
  assert.match(await page.locator(".hit mark").first().innerText(), /renal|kidney|cyst/i);
  await page.waitForFunction(
    (image) => /** @type {HTMLImageElement} */ (image).naturalWidth > 0,
    await page.locator(".hit img").first().elementHandle(),
  );
  await page.goBack();
  assert.deepEqual(await hits(), all);
  assert.equal(await page.getByRole("searchbox").inputValue(), "");
});

test("facets filter, and keep their other values", async () => {
  await visit("q=synthetic");
  await page.getByRole("checkbox", { name: "Has a pointer" }).click();
  assert.deepEqual(await hits(), await expectedHits("q=synthetic&pointer=yes"));
  assert.equal(await page.getByLabel("No pointer").count(), 1);
  await button("Remove Has a pointer").click();
  assert.equal(parameter("pointer"), null);
});

test("figures without an image come last, and a filter leaves them out", async () => {
  assert.ok((await visit("")).every((id) => !id?.startsWith("text-")));
  await visit("q=giraffe+OR+granuloma");
  await page.getByRole("checkbox", { name: "Has an image" }).check();
  assert.deepEqual((await hits()).sort(), ["granuloma-1", "granuloma-2"]);
});

test("pages and grouping", async () => {
  const first = await visit("q=giraffe");
  await button("Next").click();
  assert.equal(new Set([...first, ...(await hits())]).size, 30);
  await page.getByLabel("One per article").check();
  assert.equal((await hits()).length, 1);
  await button("29 more in this article").click();
  assert.equal((await hits()).length, 24);
});

test("a dragged box re-ranks, and the address reproduces it", async () => {
  await visit("q=lesion");
  await page.locator('[data-id="liver-2"] .thumbnail').click();
  await page.mouse.move(...(await onScreen(180, 260)));
  await page.mouse.down();
  await page.mouse.move(...(await onScreen(100, 180)));
  await page.mouse.up();
  assertNear(parameter("box"), [100, 180, 180, 260]);
  await page.getByLabel("Foreground only").check();
  const ranked = await hits();
  assert.deepEqual(
    ranked,
    await expectedHits(`q=lesion&figure=liver-2&box=${parameter("box")}&foreground=true`),
  );
  assert.ok((await page.locator(".hit .matched").count()) > 0);
  assert.ok((await page.locator(".hit .reason.region").count()) > 0);
  await page.reload();
  assert.deepEqual(await hits(), ranked);
  await page.locator(".chosen rect").waitFor();
});

test("a polygon is closed by clicking its first corner", async () => {
  await visit("open=liver-1");
  await button("Polygon").click();
  for (const [x, y] of [
    [100, 180],
    [190, 190],
    [150, 270],
    [100, 180],
  ])
    await clickPixel(x, y);
  assertNear(parameter("polygon"), [100, 180, 190, 190, 150, 270]);
  assert.deepEqual(await hits(), await expectedHits(`figure=liver-1&polygon=${parameter("polygon")}`));
});

test("segments that arrive during a click do not swallow it", async () => {
  /** @type {Promise<import("playwright-core").Route>} */
  const held = new Promise((resolve) => page.route(/layer/, resolve));
  await visit("open=liver-1");
  await button("Polygon").hover();
  await page.mouse.down();
  const route = await held;
  await route.continue();
  await (await route.request().response())?.finished();
  await page.waitForTimeout(200);
  await page.mouse.up();
  assert.equal(await button("Polygon").getAttribute("aria-pressed"), "true");
});

test("segments combine across levels", async () => {
  await visit("open=liver-1");
  await button("Segments").click();
  await button("Coarse").click();
  await page.locator(".segments path").first().waitFor({ state: "attached" });
  await clickPixel(130, 230);
  const coarse = parameter("segments");
  await button("Fine").click();
  await clickPixel(360, 300);
  assert.equal(await page.locator(".chosen path[d]").count(), 2);
  assert.deepEqual(await hits(), await expectedHits(`figure=liver-1&segments=${parameter("segments")}`));
  await clickPixel(360, 300);
  assert.equal(parameter("segments"), coarse);
});

test("one click on a pointer takes its region", async () => {
  const { pointers } = await (await fetch(`${site.address}api/v1/figure?id=liver-1`)).json();
  await visit("open=liver-1");
  await clickPixel(pointers[0].tail[0], pointers[0].tail[1]);
  assert.equal(parameter("pointer_index"), "0");
  assert.deepEqual(await hits(), await expectedHits("figure=liver-1&pointer_index=0"));
});

test("caption words and verdicts refine the search", async () => {
  await visit("q=lesion&open=liver-2");
  await button("metastasis").click();
  assert.deepEqual(await hits(), await expectedHits("q=lesion&require=metastasis"));
  await visit("q=lesion");
  await page.locator('[data-id="liver-1"]').getByLabel("Less like this").click();
  await page.locator('[data-id="liver-3"]').getByLabel("More like this").click();
  assert.deepEqual(await hits(), await expectedHits("q=lesion&like=liver-3&unlike=liver-1"));
  assert.ok(!(await hits()).includes("liver-1"));
  await page.locator('[data-id="liver-3"]').getByLabel("Less like this").click();
  assert.equal(parameter("like"), null);
});

test("what similar figures are described as can be added to the search", async () => {
  await visit("like=brain-2");
  await page.locator(".described").getByRole("button", { name: "brain" }).click();
  assert.equal(parameter("q"), "brain");
});

for (const way of ["choose", "drop", "paste"]) {
  test(`an image of one's own: ${way}`, async () => {
    const file = join(site.folder, "images/liver-3.jpg");
    await visit("");
    if (way === "choose") await page.locator("input[type=file]").setInputFiles(file);
    else
      await page.locator(".app").evaluate(
        (app, { way, bytes }) => {
          const data = new DataTransfer();
          data.items.add(new File([new Uint8Array(bytes)], "mine.jpg"));
          app.dispatchEvent(
            way === "drop"
              ? new DragEvent(way, { dataTransfer: data })
              : new ClipboardEvent(way, { clipboardData: data, bubbles: true, composed: true }),
          );
        },
        { way, bytes: [...readFileSync(file)] },
      );
    await page.locator(".stage").waitFor();
    assert.equal((await hits())[0], "liver-3");
    await page.locator(".pointer-list button").first().click();
    assert.ok(parameter("box"));
    await page.reload();
    await page.getByText("not part of a link").waitFor();
  });
}

test("the keyboard alone chooses a region", async () => {
  await visit("");
  await page.keyboard.type("liver");
  await page.keyboard.press("Enter");
  const [first] = await hits();
  /** @param {string} selector */
  const tabTo = async (selector) => {
    for (let presses = 0; (await page.locator(`${selector}:focus`).count()) === 0; ++presses) {
      assert.ok(presses < 40, `Tab never reaches ${selector}`);
      await page.keyboard.press("Tab");
    }
  };
  await tabTo(".thumbnail");
  await page.keyboard.press("Enter");
  await page.locator(".stage").waitFor();
  await tabTo(".stage");
  const down = ["Shift+ArrowDown", "Shift+ArrowRight"];
  for (const key of [...down, ...down, "Enter", ...down, "Enter"]) await page.keyboard.press(key);
  assert.equal(parameter("box")?.split(",").length, 4);
  await hits();
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".hit:has(.thumbnail:focus)").getAttribute("data-id"), first);
});

test("markup in a record or a query stays text", async () => {
  await visit(new URLSearchParams({ q: "zebrafish <b>", require: "zebrafish" }).toString());
  assert.equal(await page.locator(".snippet").innerText(), MARKUP);
  await page.locator(".thumbnail").click();
  assert.equal(await page.locator(".words.caption").textContent(), MARKUP);
  assert.equal(await page.locator('.app :is(script, img[src="x"], .snippet b, .citation a)').count(), 0);
  await button("Whole image").click();
  assert.deepEqual(await hits(), [records[0].id]);
});

test("empty, loading and failed searches say so", async () => {
  await visit("q=qqqzzz");
  await page.getByText("No figures match").waitFor();
  await visit("q=liver&modality=sonar");
  await page.getByText("Unknown modality 'sonar'").waitFor();
  await visit("open=absent");
  await page.getByText("No figure has the id").waitFor();
  await page.locator("input[type=file]").setInputFiles(join(site.folder, "qrels.txt"));
  await page.getByText("“qrels.txt” cannot be used").waitFor();

  await page.route(
    "**/search?*",
    (route) =>
      page
        .locator(".placeholder")
        .first()
        .waitFor()
        .then(() => route.abort()),
    { times: 1 },
  );
  await visit("q=liver");
  await page.getByText("does not answer").waitFor();
  await button("Try again").click();
  assert.deepEqual(await hits(), await expectedHits("q=liver"));
});

test("it fits a phone", async () => {
  await page.setViewportSize({ width: 360, height: 740 });
  const overflows = () => page.evaluate(() => document.documentElement.scrollWidth > innerWidth);
  await visit("q=liver");
  await button("Filters").click();
  await page.getByRole("checkbox", { name: "Has a pointer" }).click();
  await hits();
  assert.equal(await overflows(), false);
  await page.locator(".thumbnail").first().click();
  await page.locator(".pointer-list button").first().click();
  assert.equal(await overflows(), false);
  await button("Show results").click();
  await page.locator(".hit .reasons").first().waitFor();
});

test("the widget example works from another origin", async () => {
  await page.goto(portalOrigin);
  assert.deepEqual(await hits(), await expectedHits("q=liver+lesion"));
  await page.locator("input[type=file]").setInputFiles(join(site.folder, "examples/liver.jpg"));
  await page.locator(".hit .reasons").first().waitFor();
  await page.locator("fovea-search").evaluate((element) => element.setAttribute("query", "aneurysm"));
  assert.match((await hits())[0] ?? "", /aort/);
  assert.equal(page.url(), `${portalOrigin}/`);
});
