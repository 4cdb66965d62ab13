// Markup and script in a file's name, its text, an entity and an LLM's answer are shown, and do nothing.
import assert from "node:assert/strict";
import { add, ARGUMENTS, api, ask, button, dialog, enter, findEntity, goTo, inBrowser } from "./harness.js";

const [LINK, MARKUP] = ARGUMENTS;

/** The markup is there as text, and no element came of it. */
async function shownAsText(page, place) {
  await place.getByText(MARKUP).first().waitFor();
  assert.equal(
    await page.locator("body :is(script, iframe, [onerror], img:not(.brand img), a[href^=javascript])").count(),
    0,
  );
  assert.equal(await page.evaluate(() => window.ran), undefined);
}

await inBrowser(async (open) => {
  const page = await open(LINK);
  await enter(page);
  assert.doesNotMatch(page.url(), /code/);

  await add(page, "Add files", [
    {
      name: `${MARKUP}.txt`,
      mimeType: "text/plain",
      buffer: Buffer.from(`Ada Quill founded Zorbix, and wrote ${MARKUP} on its door.`),
    },
    {
      name: `${MARKUP}.pdf`,
      mimeType: "application/pdf",
      buffer: Buffer.from("%PDF-1.4\n1 0 obj\n<</Type/Catalog/Pages 7 0 R"),
    },
  ]);
  await page.getByText("Done: 1 document processed").waitFor();
  await shownAsText(page, page.locator(".upload"));
  await shownAsText(page, page.getByRole("region", { name: "Needs attention" }));

  await goTo(page, "Documents");
  await shownAsText(page, page.getByRole("table"));
  await page.getByRole("button", { name: /\.txt$/ }).click();
  await shownAsText(page, dialog(page).locator(".passage"));
  await page.keyboard.press("Escape");

  await api("/graph/entity/create", { entity_name: MARKUP, entity_data: { entity_type: MARKUP, description: MARKUP } });
  await goTo(page, "Graph");
  await shownAsText(page, page.getByRole("list", { name: "Best connected" }));
  await shownAsText(page, (await findEntity(page, MARKUP)).locator(".description"));

  await goTo(page, "Ask");
  const turn = await ask(page, "Who founded Zorbix?");
  await shownAsText(page, turn.locator(".answer"));
  assert.equal(await turn.locator(".answer strong").innerText(), "Ada Quill");
  assert.match(
    await turn.innerText(),
    /!\[logo\]\(https:\/\/pictures\.invalid\/a\.png\)[^]*here \(javascript:window\.ran=1\)/,
  );
  await button(turn, "Source 1").click();
  await shownAsText(page, dialog(page).locator(".passage"));

  // Should a page ever pass text on as markup, the browser itself refuses.
  await assert.rejects(
    page.evaluate((text) => void (document.body.innerHTML = text), MARKUP),
    /TrustedHTML/,
  );
}, /TrustedHTML/);
