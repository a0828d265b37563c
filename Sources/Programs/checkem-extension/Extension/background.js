// Carries messages between the host and the frame that holds the field. The host decides everything, and a page is
// touched only after the user has asked.
"use strict";

const HOST = "org.checkem.browser";
const TITLE = chrome.i18n.getMessage("fill");
const LOAD_TRIES = 10;
const MILLISECONDS_BETWEEN_TRIES = 50;

/** @type {Port | undefined} */
let host;
// The frame that the host is working for.
/** @type {Target | undefined} */
let current;
let isBusy = false;

chrome.runtime.onInstalled.addListener(() => {
  chrome.contextMenus.create({ id: "fill", title: TITLE, contexts: ["editable"] });
  chrome.contextMenus.create({ id: "another", title: chrome.i18n.getMessage("another"), contexts: ["editable", "action"] });
});
chrome.action.onClicked.addListener(tab => begin(tab, false));
chrome.contextMenus.onClicked.addListener((click, tab) =>
  begin(tab, click.menuItemId === "another", click.editable ? click : undefined));

/**
 * @param {Tab | undefined} tab
 * @param {boolean} wantsAnother
 * @param {MenuClick} [click] A click on a field, which is then the only one to fill.
 */
async function begin(tab, wantsAnother, click) {
  // A field in a sidebar or a popup has no tab.
  if (!tab) return;
  if (isBusy) return raisePicker();
  isBusy = true;
  showProblem("");
  // The host starts while the page is searched.
  const port = host || connect();
  const found = await findField(tab, click);
  current = found && found.target;
  const address = (click && click.frameUrl) || tab.url || "about:blank";
  const origin = found ? found.origin : new URL(address).origin;
  if (port === host) port.postMessage({ origin, hasField: Boolean(found), wantsAnother });
}

/** The picker may have gone behind the browser. Its host is waiting for it, so another host is asked. */
function raisePicker() {
  const request = { origin: "null", hasField: false, wantsAnother: false, isRepeated: true };
  chrome.runtime.sendNativeMessage(HOST, request).catch(error => showProblem(error.message));
}

/**
 * The best field among the frames that the user's request has opened to us.
 * @param {Tab} tab
 * @param {MenuClick} [click]
 */
async function findField(tab, click) {
  const target = click ? { tabId: tab.id, frameIds: [click.frameId] } : { tabId: tab.id, allFrames: true };
  await load(target);
  const frames = await inject({ target, func: isClicked => checkemPage.find(isClicked), args: [Boolean(click)] });
  const [best] = frames.filter(frame => frame.result).sort((a, b) => b.result.score - a.result.score);
  if (!best) return undefined;
  // A frame keeps its id when it goes to another page. A document does not.
  const frame = best.documentId ? { documentIds: [best.documentId] } : { frameIds: [best.frameId] };
  return { origin: best.result.origin, target: { tabId: tab.id, ...frame } };
}

/**
 * Puts page.js into the frames. A busy Chromium may tell a page of the user's request only after our script has come,
 * so a refusal counts only once it has lasted.
 * @param {Target} target
 */
async function load(target) {
  for (let tries = 0; tries < LOAD_TRIES; tries++) {
    const frames = await inject({ target, files: ["page.js"] });
    if (frames.length > 0) return;
    await new Promise(resume => setTimeout(resume, MILLISECONDS_BETWEEN_TRIES));
  }
}

/**
 * It fails on the browser's own pages, on those of other sites and on one that has gone. There is then no field.
 * @param {Injection} injection
 */
function inject(injection) {
  return chrome.scripting.executeScript({ ...injection, injectImmediately: true }).catch(() => []);
}

function connect() {
  const port = chrome.runtime.connectNative(HOST);
  port.onMessage.addListener(async message => {
    if (message.look || message.fill) {
      port.postMessage({ field: await tellPage(message) });
    } else {
      isBusy = false;
      if (message.error) showProblem(message.error.message);
    }
  });
  port.onDisconnect.addListener(() => {
    const error = port.error || chrome.runtime.lastError;
    const reason = error ? error.message : "";
    if (isBusy) showProblem(`${chrome.i18n.getMessage("noAnswer")} ${reason}`);
    host = undefined;
    isBusy = false;
  });
  host = port;
  return port;
}

/** @param {HostMessage} message */
async function tellPage(message) {
  if (!current) return "gone";
  const [frame] = await inject({
    target: current,
    func: ({ look, fill }) => {
      if (typeof checkemPage === "undefined") return "gone";
      return fill ? checkemPage.fill(fill.code) : checkemPage.look(look.length);
    },
    args: [message],
  });
  return (frame && frame.result) || "gone";
}

/** @param {string} text */
function showProblem(text) {
  chrome.action.setBadgeText({ text: text ? "!" : "" });
  chrome.action.setTitle({ title: text || TITLE });
}
