// Finds the field for a one-time code in one frame, and types into it. The page's own scripts cannot see this one.
"use strict";

// eslint-disable-next-line no-unused-vars, no-var
var checkemPage = (() => {
  const TEXT_TYPES = ["text", "tel", "number"];
  const CODE = /\b(t?otp|[2m]fa|2sv|two ?(factor|step)|one ?time|authenticat\w*|passcode|verification code|(six|\d) digit)\b/;
  const PERHAPS_CODE = /(code|código|codice|kod|код|token|验证码|認証|인증|رمز)/;
  const OTHER = new RegExp("\\b(user ?(name|id)|e ?mail|phone|mobile|zip|post(al|code)|country|promo|coupon|voucher|gift|" +
    "captcha|cv[cv]|card|recovery|backup)\\b");
  // An enrolment page also asks what to call the authenticator, and shows its key.
  const ENROLMENT = /\b(name|nickname|label|secret|key)\b/;
  const SEARCH = /\b(search|query)\b/;
  const PASSWORD = /\b(passw(or)?d|pwd)\b/;
  const SCORES = { focusOnly: 1, perhaps: 20, focus: 35, boxes: 40, named: 50, declared: 60 };

  // The field that was found: one input, or a row of boxes.
  /** @type {HTMLInputElement[]} */
  let field = [];

  /**
   * @param {Document | ShadowRoot} root
   * @returns {HTMLInputElement[]}
   */
  function inputsIn(root) {
    return [...root.querySelectorAll("*")].flatMap(element => {
      if (element instanceof HTMLInputElement) return [element];
      return element.shadowRoot ? inputsIn(element.shadowRoot) : [];
    });
  }

  function focusedElement() {
    let element = document.activeElement;
    while (element && element.shadowRoot && element.shadowRoot.activeElement) element = element.shadowRoot.activeElement;
    return element;
  }

  /** @param {Element} element */
  function parentOf(element) {
    const parent = element.parentNode;
    return parent instanceof ShadowRoot ? parent.host : element.parentElement;
  }

  /**
   * Whether a person can see it, and the frames that it is in.
   * @param {Element} element
   * @returns {boolean}
   */
  function isVisible(element) {
    const view = element.ownerDocument.defaultView;
    if (!view || !element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true })) return false;
    const box = element.getBoundingClientRect();
    if (box.width < 8 || box.height < 8 || box.right + view.scrollX <= 0 || box.bottom + view.scrollY <= 0) return false;
    // What is fixed to the window does not need room in the elements around it.
    let isFixed = false;
    for (let outer = /** @type {Element | null} */ (element); outer; outer = parentOf(outer)) {
      const style = view.getComputedStyle(outer);
      const size = outer.getBoundingClientRect();
      const isCollapsed = style.overflow !== "visible" && Math.min(size.width, size.height) < 8 && !outer.matches("html, body");
      const isClippedAway = style.clip !== "auto" || /^inset\((50|100)%/.test(style.clipPath);
      if (isCollapsed && !isFixed || isClippedAway || outer.hasAttribute("inert")) return false;
      isFixed = isFixed || style.position === "fixed";
    }
    return !view.frameElement || isVisible(view.frameElement);
  }

  /**
   * Names such as "otpCode" and "otp_code" become words.
   * @param {(string | null)[]} texts
   */
  function words(...texts) {
    return texts.join(" ").replace(/([a-z])([A-Z])/g, "$1 $2").replace(/[-_]/g, " ").toLowerCase();
  }

  /** @param {HTMLInputElement} input */
  function names(input) {
    return words(input.name, input.id, input.getAttribute("autocomplete"));
  }

  /** @param {HTMLInputElement} input */
  function captions(input) {
    const root = /** @type {Document} */ (input.getRootNode());
    const linked = (input.getAttribute("aria-labelledby") || "").split(" ").map(id => root.getElementById(id));
    const labels = [...input.labels || [], ...linked].map(label => label && label.textContent);
    return words(input.placeholder, input.getAttribute("aria-label"), ...labels);
  }

  /**
   * Nothing overrides this: a hidden field, a search box or a password is never filled.
   * @param {HTMLInputElement} input
   */
  function mayHoldCode(input) {
    const isSearch = input.matches("[role=searchbox], [role=search] *, search *, [name=q], [name=s]");
    const description = `${names(input)} ${captions(input)}`;
    // A password that is shown in clear keeps its other marks. A code's field may speak of passwords too.
    const isPassword = PASSWORD.test(description) && !CODE.test(names(input)) && !/one ?time password/.test(description);
    return TEXT_TYPES.includes(input.type) && !isSearch && !SEARCH.test(description) && !isPassword && isVisible(input);
  }

  /** @param {HTMLInputElement} input */
  function isBox(input) {
    const narrowest = 3 * parseFloat(getComputedStyle(input).fontSize);
    return input.maxLength > 0 && input.maxLength <= 4 || input.getBoundingClientRect().width <= Math.max(narrowest, 64);
  }

  /**
   * The boxes that stand with an input for one code, or else that input alone.
   * @param {HTMLInputElement} input
   * @param {HTMLInputElement[]} inputs
   */
  function rowOf(input, inputs) {
    const top = input.getBoundingClientRect().top;
    const line = inputs.filter(other => Math.abs(other.getBoundingClientRect().top - top) < 8);
    const alike = line.filter(other => Math.abs(other.offsetWidth - input.offsetWidth) < 3);
    const row = alike.length >= 5 ? alike : line.filter(isBox);
    const digits = row.length * digitsPerBox(row);
    const isEven = row.every(box => box.maxLength === input.maxLength || row.length >= 5);
    return row.includes(input) && isEven && digits >= 5 && digits <= 10 ? row : [input];
  }

  /**
   * Two or three boxes hold a group of digits each.
   * @param {HTMLInputElement[]} row
   */
  function digitsPerBox(row) {
    return row.length > 0 && row.length < 5 ? row[0].maxLength : 1;
  }

  /** @param {HTMLInputElement[]} row */
  function score(row) {
    const [input] = row;
    const caption = captions(input);
    const description = `${names(input)} ${caption}`;
    const focus = row.some(box => box === focusedElement()) ? SCORES.focus : 0;
    if (/one time code/.test(names(input))) return SCORES.declared + focus;
    if (OTHER.test(names(input)) && !/\bor\b/.test(names(input))) return 0;
    if (ENROLMENT.test(description) && !PERHAPS_CODE.test(description)) return 0;
    if (CODE.test(description)) return SCORES.named + focus;
    if (OTHER.test(caption) && !/\bapp\b/.test(caption)) return 0;
    if (row.length > 1) return SCORES.boxes + focus;
    if (PERHAPS_CODE.test(description) || input.maxLength >= 6 && input.maxLength <= 8) return SCORES.perhaps + focus;
    // A field that says what it is for, and takes letters, is for something else.
    const isUnmarked = !caption.trim() || input.inputMode === "numeric";
    return focus && isUnmarked && !input.value && document.hasFocus() ? SCORES.focusOnly : 0;
  }

  /** Every field that can be typed into, with its score, the best first. */
  function candidates() {
    const inputs = inputsIn(document).filter(mayHoldCode);
    // Some pages enable each box only when the one before it is full.
    const rows = inputs.map(input => rowOf(input, inputs)).filter(([first]) => !first.matches(":disabled, [readonly]"));
    return rows.map(row => ({ row, score: score(row) })).sort((a, b) => b.score - a.score);
  }

  /** @param {boolean} isClicked Whether the user has pointed at the field that has the focus. */
  function find(isClicked) {
    // A sandboxed frame belongs to no site, whatever its address.
    if (window.origin === "null") return undefined;
    const best = candidates().find(({ row, score }) => isClicked ? row.some(box => box === focusedElement()) : score > 0);
    field = best ? best.row : [];
    return best && { origin: window.origin, score: best.score };
  }

  function isThere() {
    if (field.length > 0 && !field.every(mayHoldCode)) {
      // The page may have drawn the field anew while the user was choosing.
      const [best] = candidates();
      field = best && best.score >= SCORES.boxes ? best.row : [];
    }
    return field.length > 0;
  }

  /** @param {number} length That of the code. */
  function look(length) {
    if (!isThere()) return "gone";
    const most = field[0].maxLength;
    const fits = field.length > 1 ? digitsPerBox(field) * field.length === length : most < 0 || most >= length;
    return fits ? "there" : "refused";
  }

  /**
   * Types as a person would, since pages with a state of their own miss a value that is merely set.
   * @param {HTMLInputElement} input
   * @param {string} key A character, or "Backspace".
   */
  function type(input, key) {
    const isBackspace = key === "Backspace";
    const details = { key, keyCode: isBackspace ? 8 : key.charCodeAt(0), bubbles: true, cancelable: true, composed: true };
    // The page may move the focus at any moment, and the text goes wherever that is.
    if (input.dispatchEvent(new KeyboardEvent("keydown", details)) && focusedElement() === input) {
      document.execCommand(isBackspace ? "delete" : "insertText", false, key);
    }
    input.dispatchEvent(new KeyboardEvent("keyup", details));
  }

  /** Lets the page answer what was typed. A timer would take longer. */
  function pause() {
    const channel = new MessageChannel();
    return new Promise(resume => {
      channel.port1.onmessage = resume;
      channel.port2.postMessage("");
    });
  }

  /** A page may submit whenever all its boxes are full, and would then send a mixture of two codes. */
  async function emptyBoxes() {
    for (const box of field.filter(box => box.value).reverse()) {
      box.focus();
      box.select();
      type(box, "Backspace");
      await pause();
    }
  }

  /** @param {string} code */
  async function fill(code) {
    const state = look(code.length);
    if (state !== "there") return state;
    if (field.length > 1) await emptyBoxes();
    const size = code.length / field.length;
    let hasTaken = false;
    for (const [index, key] of [...code].entries()) {
      if (index > 0) await pause();
      if (!isThere()) return "refused";
      const input = field[Math.floor(index / size)];
      if (!input) return "refused";
      if (focusedElement() !== input) input.focus();
      if (index % size === 0) input.select();
      hasTaken = field.map(box => box.value.replace(/[^0-9a-z]/gi, "")).join("").startsWith(code.slice(0, 2));
      type(input, key);
    }
    // Some pages show a digit only later, or take the whole code away at once, so only the earlier ones are checked.
    return hasTaken ? "filled" : "refused";
  }

  return { find, look, fill };
})();
