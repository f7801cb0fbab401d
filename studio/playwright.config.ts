import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig, devices } from "@playwright/test";

const executablePath = (process.env.PATH ?? "")
  .split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find((path) => existsSync(path));
if (!executablePath) throw new Error("chromium is not on PATH.");

// With no GPU, only WebGL goes through SwiftShader: the rest is drawn faster without it.
const args = [
  "--use-angle=swiftshader",
  "--enable-unsafe-swiftshader",
  "--disable-gpu-compositing",
  "--disable-accelerated-2d-canvas",
];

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
    launchOptions: { executablePath, args },
  },
  projects: [
    { name: "desktop", use: { viewport: { width: 1280, height: 800 } }, grepInvert: /@phone/ },
    { name: "phone", use: { ...devices["Pixel 7"], deviceScaleFactor: 1 }, grepInvert: /@desktop/ },
  ],
});
