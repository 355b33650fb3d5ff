// Starting a browser. BROWSER is `chrome` or `firefox`, and BROWSER_PATH is its program.

import puppeteer from "puppeteer-core";

// Browsers contact their makers' hosts at startup. The page is a file, so no name needs to resolve.
const OPTIONS = {
  chrome: {
    args: [
      "--disable-background-networking",
      "--disable-quic",
      "--host-resolver-rules=MAP * ~NOTFOUND",
      // Chromium does not start as root without this.
      ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
    ],
  },
  firefox: { extraPrefsFirefox: { "network.dns.disabled": true } },
};

/** @type {() => Promise<import("puppeteer-core").Browser>} */
export function launch() {
  const browser = process.env.BROWSER;
  return puppeteer.launch({
    browser,
    executablePath: process.env.BROWSER_PATH,
    ...OPTIONS[browser],
  });
}
