/// Sluice as a model of OpenAI's chat API, for its clients and for Open WebUI.
@NullMarked
package dev.sluice.query.openai;

import org.jspecify.annotations.NullMarked;
