import base from "../playwright.config";

export default { ...base, testDir: ".", outputDir: "../test-results", projects: base.projects?.slice(0, 1) };
