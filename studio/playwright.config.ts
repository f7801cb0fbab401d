import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { defineConfig, devices } from "@playwright/test";

function onPath(...names: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const found = names.flatMap((name) => folders.map((folder) => join(folder, name))).find((path) => existsSync(path));
  if (!found) throw new Error(`${names.join(" or ")} is not on PATH.`);
  return found;
}

// With no GPU, only WebGL goes through SwiftShader: the rest is drawn faster without it.
const args = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
  "--disable-accelerated-2d-canvas",
];

export const firefoxDownloads = fileURLToPath(new URL("test-results/downloads", import.meta.url));

export default defineConfig({
  testDir: "tests",
  workers: 1,
  timeout: 300_000,
  expect: { timeout: 60_000 },
  forbidOnly: true,
  reporter: "list",
  use: {
    // The page is tested as it is used: from disk.
    baseURL: new URL("dist/", import.meta.url).href,
    actionTimeout: 90_000,
    screenshot: "only-on-failure",
    launchOptions: { executablePath: onPath("chromium"), args },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } }, grepInvert: /@phone/ },
    { name: "phone", use: { ...devices["Pixel 7"], deviceScaleFactor: 1 }, grepInvert: /@desktop/ },
    // The tests of storage also run in an ordinary Firefox, by WebDriver BiDi. Playwright is held at 1.64, because
    // later versions send emulation.setMediaFeaturesOverride, which Firefox ESR 153 lacks.
    {
      name: "firefox",
      use: {
        browserName: "firefox",
        channel: "moz-firefox",
        viewport: { width: 1280, height: 800 },
        launchOptions: { executablePath: onPath("firefox-esr", "firefox"), downloadsPath: firefoxDownloads },
      },
      grep: /@firefox/,
    },
  ],
});
