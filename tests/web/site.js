import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const PROGRAM = process.env.FOVEA_PROGRAM ?? fileURLToPath(new URL("../../build/bin/fovea", import.meta.url));

export function launchBrowser() {
  const executablePath = (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => ["chromium", "chromium-browser", "google-chrome"].map((name) => join(folder, name)))
    .find(existsSync);
  if (!executablePath) throw new Error("These tests need chromium on PATH.");
  return chromium.launch({ executablePath });
}

/** Serves the example collection, with some more records, on loopback. @param {object[]} records @param {string[]} options */
export async function serveExamples(records = [], options = []) {
  const folder = mkdtempSync(join(tmpdir(), "fovea-web-"));
  const [manifest, index] = [join(folder, "figures.jsonl"), join(folder, "index")];
  execFileSync(PROGRAM, ["example", folder], { stdio: "pipe" });
  appendFileSync(manifest, records.map((record) => `${JSON.stringify(record)}\n`).join(""));
  execFileSync(PROGRAM, ["index", index, manifest], { stdio: "pipe" });
  const server = spawn(PROGRAM, ["serve", index, "--port", "0", ...options], {
    stdio: ["ignore", "pipe", "inherit"],
  });
  const [banner] = await once(server.stdout, "data");
  return {
    folder,
    address: String(banner).trim().split(" ").at(-1) ?? "",
    stop() {
      server.kill();
      rmSync(folder, { recursive: true });
    },
  };
}
