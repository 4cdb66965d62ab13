// The API's two reference pages draw themselves from the jar alone.
import { inBrowser } from "./harness.js";

await inBrowser(async (open) => {
  const swagger = await open("/docs");
  await swagger
    .getByRole("button", { name: /^GET\s+\/health\s/ })
    .first()
    .click();
  await swagger.getByRole("button", { name: "Try it out" }).click();
  await swagger.getByRole("button", { name: "Execute" }).click();
  await swagger.locator(".live-responses-table").getByText("healthy").waitFor();
  await swagger.close();

  const redoc = await open("/redoc");
  await redoc.locator("h2", { hasText: "Answers a question, with its sources." }).waitFor();
});
