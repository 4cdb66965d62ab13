// A user adds a folder that takes more batches than a minute allows.
import assert from "node:assert/strict";
import { add, button, enter, FILES, inBrowser } from "./harness.js";

await inBrowser(async (open) => {
  const page = await open("/webui#/sign-in");
  await button(page, "As a user").click();
  await page.getByLabel("Name").fill("analyst");
  await page.getByLabel("Password").fill(process.env.PASSWORD);
  await page.keyboard.press("Enter");
  await enter(page);

  await add(page, "Add a folder", FILES);
  await page.getByText("Waiting to go on").waitFor();
  await page.getByText("Done: 26 documents processed").waitFor();
  await page.getByText("1 skipped").click();
  assert.match(await page.locator(".notices").innerText(), /notes\/\.env/);
}, /status of 429/);
