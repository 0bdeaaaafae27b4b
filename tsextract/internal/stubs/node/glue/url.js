// Wraps goja_nodejs's URL, which would throw on text that is not known, and drops a path's last slash.
(/**
 * @param {any} Base
 * @param {(input: unknown, base: unknown) => string | object} resolve gives an absolute URL, or an unknown value
 */
function (Base, resolve) {
  /** @param {string} text */
  function parse(text) {
    const url = new Base(text);
    const trimmed = url.pathname;
    if (!/^[^?#]*\/([?#]|$)/.test(text) || trimmed.endsWith("/")) return url;
    /** @param {string} key */
    const read = (key) =>
      (key === "href" || key === "pathname") && url.pathname === trimmed ? url[key].replace(/(?=[?#]|$)/, "/") : url[key];
    const href = { value: () => read("href") };
    const folder = Object.create(Base.prototype, { toString: href, toJSON: href });
    for (const key of "href origin protocol username password host hostname port pathname search searchParams hash".split(" ")) {
      Object.defineProperty(folder, key, { get: () => read(key), set: (value) => void (url[key] = value) });
    }
    return folder;
  }
  /** @param {[unknown, unknown?]} args */
  function URL(...args) {
    const resolved = resolve(args[0], args[1]);
    return typeof resolved === "string" ? parse(resolved) : resolved;
  }
  URL.prototype = Base.prototype;
  URL.parse = (/** @type {[unknown, unknown?]} */ ...args) => {
    try {
      return URL(...args);
    } catch {
      return null;
    }
  };
  URL.canParse = (/** @type {[unknown, unknown?]} */ ...args) => URL.parse(...args) !== null;
  return URL;
});
