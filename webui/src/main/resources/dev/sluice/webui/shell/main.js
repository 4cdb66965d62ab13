// Decides what the browser shows: the app, the sign-in form, or a visitor's page.
import { render } from "../lib/lit-html.js";
import { get, post } from "./api.js";
import { App } from "./app.js";
import { route } from "./router.js";
import { session } from "./session.js";
import { SignIn } from "./sign-in.js";
import { messageOf } from "../ui/states.js";

const root = /** @type {HTMLElement} */ (document.getElementById("root"));

/** Trades the code of a one-time link for a token, and takes it out of the address bar and the history. */
async function followLink() {
  const code = new URLSearchParams(location.hash.slice(1)).get("code");
  if (code) {
    history.replaceState(null, "", location.pathname);
    try {
      session.keepToken((await post("/login", { code }, { anonymous: true })).access_token);
    } catch (error) {
      // A link that is opened a second time does not sign the browser out.
      if (!session.credential) throw error;
    }
  }
}

/** A knowledge base that was chosen last time may be gone. */
async function identify() {
  try {
    return await get("/me");
  } catch (error) {
    if (!session.credential || !session.forgetScope()) throw error;
    return get("/me");
  }
}

async function choose() {
  await followLink();
  if (session.credential) {
    session.me = await identify();
    return new App();
  }
  const { visitors } = await get("/auth-status");
  if (visitors && route().screen !== "sign-in" && !session.ended) {
    return new (await import("../ask/visitor.js")).Visitor();
  }
  return new SignIn(session.ended);
}

async function show() {
  session.me = null;
  document.querySelectorAll("dialog").forEach((dialog) => dialog.close());
  render(await choose().catch((error) => new SignIn(messageOf(error))), root);
}

session.addEventListener("change", show);
addEventListener("hashchange", () => {
  if (!session.me || location.hash.startsWith("#code=")) show();
});
show();
