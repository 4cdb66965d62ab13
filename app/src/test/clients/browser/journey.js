// A newcomer's first minutes.
import assert from "node:assert/strict";
import {
  add,
  ARGUMENTS,
  api,
  ask,
  button,
  confirm,
  dialog,
  findEntity,
  goTo,
  inBrowser,
  KEY,
  signIn,
} from "./harness.js";

const [FILES] = ARGUMENTS;

const exists = async (name) => (await api(`/graph/entity/exists?name=${name}`)).exists;

async function upload(page) {
  await page.getByText("Drop files, folders or archives here").waitFor();
  await add(page, "Add files", `${FILES}/papers.zip`);
  await page.getByText("Done: 3 documents processed").waitFor();
  await page.locator("[data-stage=processed] strong", { hasText: "3" }).waitFor();
  const attention = page.getByRole("region", { name: "Needs attention" });
  await attention.getByText("papers.zip/torn.pdf").waitFor();
  await attention.getByText("Damaged file").waitFor();

  await add(page, "Add files", `${FILES}/many.zip`);
  assert.match(
    await attention.getByRole("listitem").filter({ hasText: "many.zip" }).innerText(),
    /limits\.archive-entries[^]*[Ss]plit/,
  );
}

async function askAndCheck(page) {
  await goTo(page, "Ask");
  const turn = await ask(page, "What pressure does the Kelda valve withstand?");
  await button(turn, "Source 1").first().click();
  const cited = dialog(page).locator("[aria-current=true]");
  assert.match(await cited.locator("mark").innerText(), /withstands a pressure of 40 bar/);
  await cited.getByText("Page 2").waitFor();
  await page.keyboard.press("Escape");

  await page.getByLabel("Mode").selectOption("naive");
  await ask(page, "Who founded Zorbix?");
  const followUp = await ask(page, "Where does she live?");
  assert.match(await followUp.innerText(), /lives in Bergen[^]*naive/);
  await button(followUp, "What was retrieved").click();
  await dialog(page).locator(".passage", { hasText: "lives in Bergen" }).waitFor();
  await page.keyboard.press("Escape");
}

async function editGraph(page) {
  await goTo(page, "Graph");
  const panel = await findEntity(page, "Zorbix");
  await panel.locator(".source", { hasText: "Ada Quill founded Zorbix" }).waitFor();
  await panel.getByRole("button", { name: /^Relations/ }).click();
  await button(panel, "Ada Quill").click();
  assert.equal(await button(panel, "Bergen").count(), 0);
  await button(panel, "More neighbours").click();
  await button(panel, "Bergen").click();

  await button(panel, "Edit entity").click();
  await dialog(page).getByLabel("Name").fill("Bjorgvin");
  await dialog(page).getByLabel("Description").fill("A rainy port.");
  await confirm(page, "Save");
  await panel.getByText("A rainy port.").waitFor();
  assert.deepEqual([await exists("Bergen"), await exists("Bjorgvin")], [false, true]);

  await button(panel, "Merge entity").click();
  await dialog(page).getByLabel("Merge into").fill("Osl");
  await dialog(page).getByRole("option", { name: "Oslo" }).click();
  await confirm(page, "Merge");
  await panel.getByRole("heading", { name: "Oslo" }).waitFor();
  await button(panel, "Delete entity").click();
  await confirm(page, "Delete");
  await panel.getByRole("list", { name: "Best connected" }).waitFor();
  assert.deepEqual([await exists("Bjorgvin"), await exists("Oslo"), await exists("Zorbix")], [false, false, true]);

  // A lone node is drawn in the middle, where a click on the canvas must find it.
  await api("/graph/entity/create", { entity_name: "Lonely", entity_data: {} });
  await findEntity(page, "Lonely");
  await button(panel, "Close").click();
  await page.locator("[aria-busy=false] canvas").click();
  await panel.getByRole("heading", { name: "Lonely" }).waitFor();
}

async function deleteDocument(page) {
  await goTo(page, "Documents");
  const rows = page.locator("tbody tr");
  await rows.nth(3).waitFor();
  await page.keyboard.press("/");
  await page.keyboard.type("ZORB");
  await rows.nth(1).waitFor({ state: "detached" });
  await rows.getByRole("button").click();
  await dialog(page).locator(".passage", { hasText: "Ada Quill founded Zorbix" }).waitFor();
  await button(dialog(page), "Entities").click();
  await dialog(page).getByRole("link", { name: "Zorbix" }).waitFor();
  assert.equal(await dialog(page).getByRole("link", { name: "Kelda" }).count(), 0);
  await button(dialog(page), "Delete").click();
  await confirm(page, "Delete");
  await page.getByText("No document matches").waitFor();
  assert.equal((await api("/documents")).total, 3);
  assert.equal(await exists("Zorbix"), false);
}

async function dropNewVersion(page) {
  await api("/documents/text", { text: "The first draft.", file_source: "memo.txt" });
  const dataTransfer = await page.evaluateHandle(() => {
    const transfer = new DataTransfer();
    transfer.items.add(new File(["The final wording."], "memo.txt"));
    return transfer;
  });
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await button(page, "Replace the older").click();
  await page.getByRole("region", { name: "Upload of memo.txt" }).getByText("Done").waitFor();
  const { documents } = await api("/documents?search=memo");
  assert.deepEqual(
    documents.map((doc) => doc.content_summary),
    ["The final wording."],
  );
}

async function makeKey(page) {
  await goTo(page, "Settings");
  await page.getByText("LLM tokens today").waitFor();
  await button(page, "Configuration").click();
  assert.match(await page.getByRole("row", { name: /^limits\.batch-items/ }).innerText(), /20\s+Changed/);
  await button(page, "Keys and users").click();
  await button(page, "New key").click();
  await dialog(page).getByLabel("Name").fill("reader");
  await dialog(page)
    .getByRole("combobox", { name: /^Knowledge bases/ })
    .selectOption({ index: 1 });
  await button(dialog(page), "Create").click();
  return page.getByRole("dialog", { name: "Copy the key now" }).getByRole("textbox").inputValue();
}

await inBrowser(async (open) => {
  const page = await open("/");
  await signIn(page);
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(KEY), "a key outlives no tab");
  await upload(page);
  await askAndCheck(page);
  await editGraph(page);
  await deleteDocument(page);
  await dropNewVersion(page);
  const key = await makeKey(page);

  const reader = await open("/webui/#/documents");
  await reader.getByLabel("Key").fill(key);
  await reader.keyboard.press("Enter");
  await reader.getByText("papers.zip/valves.pdf").waitFor();
  assert.equal(await button(reader, "Add files").count(), 0);
  await button(reader, "Sign out").click();
  await reader.getByRole("heading", { name: "Sign in" }).waitFor();
});
