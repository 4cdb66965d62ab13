// Lists the models, and asks with the real client: streamed, whole, and with a wrong key. Prints what it saw, as JSON.
import OpenAI from "openai";

const [host, apiKey, kb, question] = process.argv.slice(2);
const client = new OpenAI({ baseURL: `${host}/v1`, apiKey, maxRetries: 0 });
const request = { model: `sluice/${kb}`, messages: [{ role: "user", content: [{ type: "text", text: question }] }] };

const models = (await client.models.list()).data.map((model) => model.id);

let pieces = 0;
const streamed = await client.chat.completions
  .stream({ ...request, stream_options: { include_usage: true } })
  .on("content", () => pieces++)
  .finalChatCompletion();

const whole = await client.chat.completions.create(request);

const refusal = await client
  .withOptions({ apiKey: "wrong" })
  .chat.completions.create(request)
  .catch((error) => ({ kind: error.constructor.name, code: error.code, message: error.message }));

console.log(JSON.stringify({ models, pieces, streamed, whole, refusal }));
