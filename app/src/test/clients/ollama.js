// Lists the models and holds a streamed chat with the real client. Prints what it saw, as JSON.
import { Ollama } from "ollama";

const [host, key, kb, ...questions] = process.argv.slice(2);
const ollama = new Ollama({ host, headers: { Authorization: `Bearer ${key}`, "X-KB-ID": kb } });

const models = (await ollama.list()).models.map((model) => model.name);
const messages = [];
const replies = [];
for (const content of questions) {
  messages.push({ role: "user", content });
  const pieces = [];
  try {
    for await (const part of await ollama.chat({ model: models[0], messages, stream: true })) {
      pieces.push(part.message.content);
    }
    messages.push({ role: "assistant", content: pieces.join("") });
    replies.push({ text: pieces.join(""), pieces: pieces.length });
  } catch (error) {
    replies.push({ error: error.message });
  }
}
console.log(JSON.stringify({ models, replies }));
