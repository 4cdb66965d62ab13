// A user drops a folder that takes more batches than a minute allows.
import assert from "node:assert/strict";
import { ARGUMENTS, button, enter, inBrowser } from "./harness.js";

const [FILES, PASSWORD] = ARGUMENTS;

await inBrowser(async (open) => {
  const page = await open("/webui#/sign-in");
  await button(page, "As a user").click();
  await page.getByLabel("Name").fill("analyst");
  await page.getByLabel("Password").fill(PASSWORD);
  await page.keyboard.press("Enter");
  await enter(page);

  // Only the browser's own protocol can drop a folder from the disk.
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", {
      type,
      x: 600,
      y: 300,
      data: { items: [], files: [FILES], dragOperationsMask: 1 },
    });
  }
  await page.getByText("Waiting to go on").waitFor();
  await page.getByText("Done: 26 documents processed").waitFor();
  await page.getByText("1 skipped").click();
  assert.match(await page.locator(".notices").innerText(), /notes\/\.env/);
}, /status of 429/);
