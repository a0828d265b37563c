// Presses the extension's key in a stand-in for Chromium, and prints the request that the host gets. A real one is late
// with a page's permission only now and then, and only when it is busy.
//
//   node busy_chromium.js BACKGROUND.js REFUSALS
"use strict";

const origin = "https://a.example";
const unused = { addListener() {} };
let refusals = Number(process.argv[3]);
let isLoaded = false;

async function executeScript({ files }) {
  if (refusals-- > 0) throw new Error("Cannot access contents of the page.");
  const result = isLoaded ? { origin, score: 1 } : null;
  if (files) isLoaded = true;
  return [{ frameId: 0, result }];
}

const port = { onMessage: unused, onDisconnect: unused, postMessage: request => console.log(JSON.stringify(request)) };
const onClicked = { addListener: press => setImmediate(press, { id: 1, url: origin }) };
globalThis.chrome = {
  action: { onClicked, setBadgeText() {}, setTitle() {} },
  contextMenus: { onClicked: unused },
  i18n: { getMessage: name => name },
  runtime: { onInstalled: unused, connectNative: () => port },
  scripting: { executeScript },
};
require(process.argv[2]);
