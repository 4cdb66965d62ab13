// Someone with no credential asks the public knowledge base, and gives feedback.
import assert from "node:assert/strict";
import { ask, button, confirm, dialog, inBrowser } from "./harness.js";

await inBrowser(async (open) => {
  const page = await open("/webui");
  const first = await ask(page, "When does the Turku ferry leave?");
  assert.match(await first.innerText(), /At noon[^]*ferry\.txt/);
  assert.equal(await page.getByRole("navigation").count(), 0);
  assert.equal(await page.getByLabel("Mode").count(), 0);
  await button(first, "Helpful").click();
  await first.getByText("Thank you").waitFor();

  await button(await ask(page, "Where does the Turku ferry dock?"), "Not helpful").click();
  await dialog(page).getByLabel("Comment").fill("It names no pier.");
  await confirm(page, "Send");

  await page.getByRole("link", { name: "Sign in" }).click();
  await page.getByRole("heading", { name: "Sign in" }).waitFor();
});
