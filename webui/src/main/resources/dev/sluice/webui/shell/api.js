// Every call to the server.
import { session } from "./session.js";

/** @typedef {{ signal?: AbortSignal, headers?: Record<string, string>, anonymous?: boolean }} Options */

const UNREACHABLE = "Sluice cannot be reached. Check that it is running.";

export class ApiError extends Error {
  /** @param {number} status 0 if no answer came @param {string} body @param {string | null} [retryAfter] */
  constructor(status, body, retryAfter) {
    const { detail, error_code: code } = parse(body);
    super(detail ?? (status === 0 ? UNREACHABLE : `The server answered ${status}.`));
    this.status = status;
    /** @type {string} */
    this.code = code ?? "UNAVAILABLE";
    this.retrySeconds = Number(retryAfter) || 2;
  }
}

/** A proxy's error page is no JSON. @param {string} body */
function parse(body) {
  try {
    return JSON.parse(body) ?? {};
  } catch {
    return {};
  }
}

/** @param {string} method @param {string} path @param {unknown} [json] @param {Options} [options] */
export async function call(method, path, json, { signal, headers, anonymous } = {}) {
  const own = anonymous ? {} : session.headers;
  const response = await fetch(path, {
    method,
    signal,
    headers: { "Content-Type": "application/json", ...own, ...headers },
    body: json === undefined ? null : JSON.stringify(json),
  }).catch((error) => {
    throw signal?.aborted ? error : new ApiError(0, "");
  });
  if (response.ok) return response;
  if (response.status === 401 && own.Authorization && own.Authorization === session.headers.Authorization) {
    session.signOut("You were signed out: the key was revoked, or the sign-in expired.");
  }
  throw new ApiError(response.status, await response.text(), response.headers.get("Retry-After"));
}

/** @param {string} path @param {Options} [options] */
export const get = async (path, options) => (await call("GET", path, undefined, options)).json();

/** @param {string} path @param {unknown} [json] @param {Options} [options] */
export const post = async (path, json, options) => (await call("POST", path, json, options)).json();

/** @param {string} path @param {unknown} [json] @param {Options} [options] */
export const remove = async (path, json, options) => (await call("DELETE", path, json, options)).json();

/** A path with a query, less the parameters that are empty.
 * @param {string} path @param {Record<string, string | number | null | undefined>} parameters */
export function withQuery(path, parameters) {
  const given = Object.entries(parameters).filter(([, value]) => value !== "" && value != null);
  return given.length === 0 ? path : `${path}?${new URLSearchParams(given.map(([name, value]) => [name, `${value}`]))}`;
}

/** The JSON lines of a streamed response. @param {Response} response */
export async function* lines(response) {
  const reader = /** @type {ReadableStream} */ (response.body).pipeThrough(new TextDecoderStream()).getReader();
  let rest = "";
  for (let read = await reader.read(); !read.done; read = await reader.read()) {
    const parts = (rest + read.value).split("\n");
    rest = parts.pop() ?? "";
    yield* parts.filter(Boolean).map((line) => JSON.parse(line));
  }
}

/** Posts a form. Unlike `fetch`, XMLHttpRequest tells how much of it has been sent.
 * @param {string} path @param {FormData} form @param {Required<Omit<Options, "anonymous">>} options
 * @param {(share: number) => void} onProgress @returns {Promise<any>} */
export function postForm(path, form, { signal, headers }, onProgress) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", path);
    Object.entries(headers).forEach(([name, value]) => request.setRequestHeader(name, value));
    request.upload.onprogress = (event) => onProgress(event.loaded / event.total);
    const abort = () => request.abort();
    signal.addEventListener("abort", abort);
    request.onloadend = () => {
      signal.removeEventListener("abort", abort);
      if (request.status >= 200 && request.status < 300) resolve(parse(request.responseText));
      else reject(new ApiError(request.status, request.responseText, request.getResponseHeader("Retry-After")));
    };
    request.send(form);
  });
}

/** Ends early when the signal aborts. @param {number} millis @param {AbortSignal} signal @returns {Promise<void>} */
export function pause(millis, signal) {
  return new Promise((resolve) => {
    const end = () => {
      clearTimeout(timer);
      signal.removeEventListener("abort", end);
      resolve();
    };
    const timer = setTimeout(end, millis);
    signal.addEventListener("abort", end);
  });
}
