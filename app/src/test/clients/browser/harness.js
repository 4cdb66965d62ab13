// Drives Chromium against the server that the Java test names.
import assert from "node:assert/strict";
import { chromium } from "playwright-core";

export const [SERVER, KEY, KB, CHROMIUM, ...ARGUMENTS] = process.argv.slice(2);

const FLAGS = [
  "--disable-gpu",
  "--disable-quic",
  "--no-first-run",
  "--disable-background-networking",
  "--disable-component-update",
  "--disable-sync",
];

/** Runs a scenario. It prints the console's unexpected errors, and any request to another server. */
export async function inBrowser(scenario, expected = /^$/) {
  const browser = await chromium.launch({ executablePath: CHROMIUM, args: FLAGS });
  const faults = [];

  /** A page in a browser profile of its own. */
  async function open(path) {
    const context = await browser.newContext({ baseURL: SERVER, reducedMotion: "reduce" });
    context.setDefaultTimeout(90_000);
    await context.route(
      (url) => url.origin !== SERVER,
      (route) => {
        faults.push(`A request left the server: ${route.request().url()}`);
        return route.abort();
      },
    );
    context.on(
      "console",
      (line) =>
        line.type() === "error" && !expected.test(line.text()) && faults.push(`${line.text()} ${line.location().url}`),
    );
    context.on("weberror", (event) => faults.push(event.error().stack));
    const page = await context.newPage();
    await page.goto(path);
    return page;
  }

  try {
    await scenario(open);
  } catch (failure) {
    const shown = await browser.contexts().at(-1)?.pages()[0]?.locator("body").innerText();
    console.error("Faults:", faults, "\nThe page showed:", shown);
    throw failure;
  } finally {
    await browser.close();
  }
  console.log(JSON.stringify(faults));
}

/** Calls the API with the first key, in the test's knowledge base. */
export async function api(path, json) {
  const body = json && JSON.stringify(json);
  const response = await fetch(SERVER + path, {
    method: body ? "POST" : "GET",
    body,
    headers: { "X-API-Key": KEY, "X-KB-ID": KB },
  });
  assert.ok(response.ok, `${path} answered ${response.status}`);
  return response.json();
}

export const button = (within, name) => within.getByRole("button", { name, exact: true });

/** The topmost dialog. */
export const dialog = (page) => page.getByRole("dialog").last();

export const goTo = (page, screen) =>
  page.getByRole("navigation", { name: "Screens" }).getByRole("link", { name: screen }).click();

export async function signIn(page) {
  await page.getByLabel("Key").fill(KEY);
  await page.keyboard.press("Enter");
  await enter(page);
}

/** Switches to the test's knowledge base. */
export async function enter(page) {
  const answered = page.waitForResponse(
    (response) => response.url().endsWith("/overview") && response.request().headers()["x-kb-id"] === KB,
  );
  await page.getByLabel("Knowledge base").selectOption(KB);
  await answered;
}

export async function add(page, action, files) {
  const [chooser] = await Promise.all([page.waitForEvent("filechooser"), button(page, action).click()]);
  await chooser.setFiles(files);
}

export async function ask(page, question) {
  await page.getByLabel("Question").fill(question);
  await page.keyboard.press("Enter");
  const turn = page.locator(".turn", { has: page.getByRole("heading", { name: question }) });
  await turn.locator("[aria-busy=false]").waitFor({ state: "attached" });
  return turn;
}

export async function findEntity(page, text) {
  await page.getByRole("combobox", { name: "Find an entity" }).fill(text);
  await page.getByRole("listbox").getByRole("option", { name: text }).first().waitFor();
  await page.keyboard.press("Enter");
  const panel = page.getByRole("complementary", { name: "Entity" });
  await panel.getByRole("heading", { name: text }).waitFor();
  return panel;
}

/** Presses a dialog's button, and waits until the dialog has gone. */
export async function confirm(page, action) {
  const form = page.locator("dialog.modal");
  await button(form, action).click();
  await form.waitFor({ state: "detached" });
}
