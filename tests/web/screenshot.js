// Pictures the page on the example collection: npm run screenshot -- FILE
import { launchBrowser, serveExamples } from "./site.js";

const site = await serveExamples();
const browser = await launchBrowser();
try {
  const page = await browser.newPage({ viewport: { width: 1360, height: 860 } });
  await page.goto(`${site.address}?q=CT+of+a+lesion&figure=liver-2&pointer_index=0&open=liver-2`, {
    waitUntil: "networkidle",
  });
  await page.screenshot({ path: process.argv[2] });
} finally {
  await browser.close();
  site.stop();
}
